#include <string>
#include <tuple>

#include "testing/piles.h"

namespace polyrules {
namespace {

std::string Hazy(const std::string& name, const std::string& original,
                 const std::string& more = "") {
  return Stack(name, And(Field("original", original), Field("turns_left", 3), more));
}

std::string Within(const std::string& container, const std::string& stacks) {
  return Stack(container, List("contents", stacks));
}

TEST(Haze, LastsFiveHundredToNineHundredAndNinetyNineTurnsInTheSlashEmFamily) {
  const auto turns_left = [](std::string_view game) {
    const std::string hero = List("carried", Stack("statue"));
    return Exact(
        Scene(game, hero, Do("dip")),
        [](const Trial& trial) { return absl::StrCat(trial.world.hero.pack[0].turns_left); },
        {Detail::kHaze, Detail::kHazeTurns});
  };
  // A statue that resists, or comes out as a statue, isn't hazy. One in ten becomes a boulder.
  Distribution expected = {{"0", 1 - 0.095}};
  for (int turns = 500; turns <= 999; ++turns) expected[absl::StrCat(turns)] = 0.095 / 500;
  EXPECT_THAT(turns_left(kSlashEm), Are(expected));
  EXPECT_THAT(turns_left(k34), Are({{"0", 1}}));
}

TEST(Haze, KeepsItsTimeThroughResistingAndShudderingButNotThroughAChange) {
  const std::string scene =
      Scene(kSlashEm, "", kBeam, OnePile(Hazy("dart", "arrow", Field("quantity", 3))));
  for (const auto& [script, turns] : {std::pair("y", 3), {"ny", 3}, {"nn", 999}}) {
    Trial trial = PlayScript(scene, script);
    const Item& item = trial.world.PileAt(1).items[0];
    EXPECT_EQ(item.turns_left, turns) << script;
    EXPECT_EQ(trial.Name(item.original), "arrow") << script;
  }
}

TEST(Haze, EndsWithItsLastTurnWhereverTheItemIsAndKeepsTheConduct) {
  const std::string dart = Hazy("dart", "arrow");
  const auto after = [&](const std::string& waits) {
    return After(kSlashEm, List("carried", And(dart, Within("sack", dart))), waits,
                 And(OnePile(dart),
                     Creature("hill orc", And(List("carried", dart), List("dropped", dart)))));
  };
  EXPECT_FALSE(after(Resting(2)).Had<ItemTransformed>());
  const Trial trial = after(And(Resting(2), Resting(1)));
  EXPECT_EQ(trial.All<ItemTransformed>().size(), 5);
  EXPECT_EQ(NamesInPile(trial), Names{"arrow"});
  EXPECT_EQ(NamesOf(trial, trial.world.contents), Names{"arrow"});
  EXPECT_EQ(NamesOf(trial, trial.world.monster_items), (Names{"arrow", "arrow"}));
  EXPECT_EQ(trial.Read("hero.polypileless"), "true");
}

TEST(Haze, IsFixedByRestoreAbilityButNotInWater) {
  const auto after_fixing = [](const std::string& stack) {
    const Trial trial = After(kSlashEm, List("carried", stack),
                              And(Do("dip", Field("potion", "restore ability")), Resting(3)));
    return absl::StrCat(trial.world.hero.pack[0].quantity, " ",
                        trial.Name(trial.world.hero.pack[0].type));
  };
  const std::string three = Field("quantity", 3);
  EXPECT_EQ(after_fixing(Hazy("dart", "arrow", three)), "3 dart");
  EXPECT_EQ(after_fixing(Hazy("potion of water", "potion of healing", three)),
            "2 potion of healing");
}

TEST(Reverting, LeavesArmourOnOnlyIfTheOriginalFitsTheSlot) {
  for (const auto& [original, fate] : {std::pair("low boots", "worn"), {"plate mail", "carried"}}) {
    const std::string boots = List("worn", Hazy("high boots", original));
    const Trial trial = After(kSlashEm, boots, Resting(3), Creature("hill orc", boots));
    EXPECT_EQ(trial.Read("hero.slot.boots"), fate);
    EXPECT_EQ(trial.Read("monster.slot.boots"), fate);
  }
}

TEST(Reverting, LeavesAWieldedItemInHand) {
  const Trial trial = After(kSlashEm, R"("wielded": )" + Hazy("pick-axe", "sack"), Resting(3));
  EXPECT_EQ(NamesOf(trial, trial.world.hero.pack), Names{"sack"});
  EXPECT_EQ(trial.Read("hero.slot.weapon"), "worn");
}

TEST(Reverting, ToAWornAmuletOfStrangulationKillsSixTurnsLater) {
  const std::string hero = List("worn", Hazy("amulet of life saving", "amulet of strangulation"));
  EXPECT_EQ(After(kSlashEm, hero, Resting(8)).Read("hero.alive"), "true");
  EXPECT_EQ(After(kSlashEm, hero, Resting(9)).Read("hero.alive"), "false");
  EXPECT_EQ(After(kSlashEm, hero, And(Resting(8), Do("remove"), Resting(9))).Read("hero.alive"),
            "true");
}

TEST(Reverting, ToAWornAmuletOfChangeSkipsNoOtherItem) {
  const Trial trial = After(kSlashEm,
                            And(List("worn", Hazy("amulet of ESP", "amulet of change")),
                                List("carried", Hazy("dart", "arrow"))),
                            Resting(3));
  EXPECT_EQ(trial.Read("hero.gender"), "female");
  EXPECT_EQ(NamesOf(trial, trial.world.hero.pack), Names{"arrow"});
}

TEST(Reverting, InABagOfHoldingMayBlowItUpLessOftenFromDeeperDown) {
  const std::string wand = Hazy("wand of light", "wand of cancellation");
  const std::string in_two_sacks = Within("sack", Within("sack", wand));
  const std::vector<std::tuple<std::string, std::string, double>> rows = {
      {"bag of holding", wand, 1},
      {"bag of holding", Within("sack", wand), 1},
      {"bag of holding", in_two_sacks, 3.0 / 4},
      {"bag of holding", Within("sack", in_two_sacks), 4.0 / 8},
      {"bag of holding", Hazy("sack", "bag of holding"), 1},
      {"bag of holding", Hazy("sack", "bag of tricks"), 0},
      {"bag of holding", Hazy("wand of light", "wand of cancellation", Field("charges", 0)), 0},
      {"sack", wand, 0}};
  for (const auto& [bag, stacks, odds] : rows) {
    EXPECT_THAT(ChanceThat(Scene(kSlashEm, List("carried", Within(bag, stacks)), Resting(3)),
                           [](const Trial& trial) { return trial.world.hero.pack.empty(); }),
                About(odds))
        << bag << stacks;
  }
}

}  // namespace
}  // namespace polyrules
