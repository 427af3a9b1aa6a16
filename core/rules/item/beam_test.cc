#include <set>
#include <string>
#include <tuple>

#include "testing/piles.h"
// The beam, and what it does to piles: resisting, shuddering, golems and what falls on top.

namespace polyrules {
namespace {

constexpr double kFailsToResist = 0.95;
constexpr const char* kCursed = R"("buc": "cursed")";
constexpr const char* kBlessed = R"("buc": "blessed")";
// The first stack fails to resist, shudders, and seeds a golem.
constexpr const char* kSeeds = "nyy";

std::string Zapping(const std::string& stacks, std::string_view game = k36,
                    const std::string& hero = "", const std::string& setting = "") {
  return Scene(game, hero, kBeam, And(OnePile(stacks), setting));
}

std::string Units(int quantity) { return Field("quantity", quantity); }

// Stacks that cost no rolls, and leave enough of a pile for a golem.
std::string Relics() { return And(Stack("Amulet of Yendor"), Stack("Bell of Opening")); }

double ChanceToReach(int distance, const std::string& nearer_pile = "",
                     const std::string& monster = "") {
  const std::string piles = List("piles", And(nearer_pile, Heap(distance, Relics())));
  return ChanceThat(Scene(k36, "", kBeam, And(piles, monster)), [&](const Trial& trial) {
    return std::ranges::count(trial.All<PileHit>(), distance, &PileHit::distance) > 0;
  });
}

TEST(Beam, ReachesFromTheNextSquareToSixToThirteen) {
  for (const auto& [distance, odds] :
       std::map<int, double>{{0, 0}, {1, 1}, {6, 1}, {7, 7.0 / 8}, {13, 1.0 / 8}, {14, 0}})
    EXPECT_THAT(ChanceToReach(distance), About(odds)) << distance;
}

TEST(Beam, LosesASquareToAPileUnlessAllOfItResists) {
  EXPECT_THAT(ChanceToReach(13, Heap(1, Relics())), About(1.0 / 8));
  EXPECT_THAT(ChanceToReach(13, Heap(1, Stack("gold piece"))), About(0.05 / 8));
  EXPECT_THAT(ChanceToReach(12, Heap(1, Stack("gold piece", R"("copies": 2)"))),
              About((1 + 0.05 * 0.05) / 8));
}

TEST(Beam, AffectsThreeToSevenAdjacentPiles) {
  std::string piles;
  for (int distance = 1; distance <= 9; ++distance)
    piles = And(piles, Heap(distance, Stack("gold piece")));
  Distribution hit;
  ForEachBranch(Given(Scene(k36, "", kBeam, List("piles", piles))),
                {.chances = false, .numbers = true}, [&](const Trial& trial, double chance) {
                  hit[absl::StrCat(trial.All<PileHit>().size())] += chance;
                });
  EXPECT_THAT(hit, Are({{"3", 0.125}, {"4", 0.25}, {"5", 0.25}, {"6", 0.25}, {"7", 0.125}}));
}

TEST(Beam, GoesUpToTheTopStackOfAHidingPlaceAndDownToTheRest) {
  const std::string pile = OnePile(And(Stack("wand of polymorph"), Relics()), 0);
  const auto hit = [&](std::string_view game, const std::string& hero, const char* direction) {
    const Trial trial = After(game, hero, Do("zap_piles", Field("direction", direction)), pile);
    Names names;
    for (const ItemResisted& event : trial.All<ItemResisted>())
      names.push_back(trial.Name(event.item.type));
    return names;
  };
  const std::string hiding = And(As("garter snake"), Flag("hiding"));
  EXPECT_EQ(hit(k36, hiding, "up"), Names{"wand of polymorph"});
  EXPECT_EQ(hit(k36, hiding, "down"), (Names{"Amulet of Yendor", "Bell of Opening"}));
  for (const auto& [game, hero] : {std::pair(k34, hiding), std::pair(k36, std::string())}) {
    EXPECT_EQ(hit(game, hero, "up").size(), 0) << game;
    EXPECT_EQ(hit(game, hero, "down").size(), 3) << game;
  }
}

TEST(Beam, LosesThreeSquaresToALivingMonsterOnTheLine) {
  const std::string on_line = Field("distance", 1);
  EXPECT_THAT(ChanceToReach(10, "", Creature("gray dragon", on_line)), About(1.0 / 8));
  EXPECT_THAT(ChanceToReach(10, "", Creature("gray dragon")), About(4.0 / 8));
  EXPECT_THAT(
      ChanceToReach(10, "", Creature("gray dragon", And(on_line, Field("condition", "statue")))),
      About(4.0 / 8));
}

TEST(Beam, ChangesAMonsterAndThePileUnderItButNotWhatItDrops) {
  const Trial trial = PlayScript(
      Zapping(Stack("long sword"), k36, "",
              Creature("hill orc", And(Field("distance", 1), Wearing("leather armor")))));
  EXPECT_EQ(trial.Read("monster.form"), "giant ant");
  EXPECT_EQ(NamesInPile(trial), (Names{"leather armor", "arrow"}));
}

TEST(Resisting, IsRareForMostItemsUsualForArtifactsAndCertainForTheImmune) {
  const std::vector<std::tuple<std::string_view, std::string, double>> rows = {
      {k36, Stack("long sword"), 0.05},
      {k36, R"({"artifact": "Excalibur"})", 0.95},
      {k36, Stack("wand of polymorph"), 1},
      {k36, Stack("Book of the Dead"), 1},
      {k36, Stack("corpse", Field("species", "Death")), 1},
      {k36, Stack("heavy iron ball"), 0.05},
      {k36, Stack("heavy iron ball", Flag("chained")), 1},
      {k36, Stack("amulet of unchanging"), 0.05},
      {k50, Stack("amulet of unchanging"), 1},
      {kSlashEm, R"({"artifact": "The Key of Law"})", 1}};
  for (const auto& [game, stack, odds] : rows)
    EXPECT_THAT(ChanceOf<ItemResisted>(Zapping(stack, game)), About(odds)) << game << stack;
}

TEST(Resisting, AloneKeepsTheConduct) {
  for (const auto& [script, kept] : {std::pair("y", "true"), {"ny", "false"}, {"nn", "false"}})
    EXPECT_EQ(PlayScript(Zapping(Stack("arrow")), script).Read("hero.polypileless"), kept);
}

TEST(Shuddering, GoesByBlessingAndDoublesAboveFourUnits) {
  const std::vector<std::pair<std::string, double>> rows = {
      {Stack("scroll of light", Units(4)), 1.0 / 8},
      {Stack("scroll of light", Units(5)), 1.0 / 4},
      {Stack("scroll of light", kBlessed), 1.0 / 12},
      {Stack("scroll of light", And(kBlessed, Units(5))), 1.0 / 6},
      {Stack("scroll of light", kCursed), 1.0 / 3},
      {Stack("scroll of light", And(kCursed, Units(5))), 1},
      {Stack("wand of light", kBlessed), 1.0 / 3},
      {And(Relics(), Relics(), Relics(), Stack("scroll of light")), 1.0 / 8}};
  for (const auto& [stacks, odds] : rows)
    EXPECT_THAT(ChanceOf<ItemShuddered>(Zapping(stacks)), About(kFailsToResist * odds)) << stacks;
}

TEST(Shuddering, DestroysASingleItemButNeverAWholeStack) {
  const auto lost = [](const Trial& trial) {
    const auto shudders = trial.All<ItemShuddered>();
    return shudders.empty() ? "none" : absl::StrCat(shudders[0].units_lost);
  };
  const double each = kFailsToResist / 4;
  EXPECT_THAT(Exact(Zapping(Stack("rock", And(kCursed, Units(5)))), lost),
              Are({{"1", each}, {"2", each}, {"3", each}, {"4", each}, {"none", 0.05}}));
  EXPECT_EQ(lost(PlayScript(Zapping(Stack("rock", And(kCursed, Units(40'000)))))), "30000");
  EXPECT_EQ(NamesInPile(PlayScript(Zapping(Stack("rock")), "ny")), Names{});
  EXPECT_EQ(NamesInPile(PlayScript(Zapping(Stack("scroll of mail")), "ny")),
            Names{"scroll of mail"});
}

TEST(Seeding, HasAChanceForEachUnitThatLuckAndLuckstonesLower) {
  const std::string good = Stack("luckstone");
  const std::string bad = Stack("luckstone", kCursed);
  const std::vector<std::pair<std::string, int>> lucks = {
      {"", 0},
      {Field("luck", -10), -10},
      {And(Field("luck", 10), List("carried", good)), 13},
      {List("carried", And(good, bad)), 3},
      {List("carried", And(good, bad, bad)), -3}};
  for (const auto& [hero, luck] : lucks) {
    EXPECT_THAT(ChanceOf<GolemSeeded>(Zapping(Stack("rock", And(kCursed, Units(5))), k36, hero)),
                About(kFailsToResist * (1 - std::pow(1 - 1.0 / (45 + luck), 5))))
        << hero;
  }
}

TEST(Seeding, HappensOnceInAPile) {
  const std::string many = And(kCursed, Units(1000));
  const Trial trial = PlayScript(Zapping(And(Stack("arrow", many), Stack("rock", many))));
  EXPECT_EQ(trial.All<ItemShuddered>().size(), 2);
  EXPECT_EQ(trial.All<GolemSeeded>().size(), 1);
  EXPECT_EQ(trial.Read("golem"), "iron golem");
}

TEST(Golem, RisesOnlyIfMoreThanOneUnitIsLeft) {
  const std::map<std::string, std::string> golems = {
      {"", "none"},
      {Stack("potion of polymorph"), "none"},
      {Stack("potion of polymorph", Units(2)), "iron golem"},
      {Relics(), "iron golem"}};
  for (const auto& [rest, golem] : golems)
    EXPECT_EQ(PlayScript(Zapping(And(Stack("arrow"), rest)), kSeeds).Read("golem"), golem) << rest;
}

TEST(Golem, ConsumesItsOwnMaterialAndOthersOnlyOnAWhim) {
  const std::map<std::string, double> odds = {{"spellbook of polymorph", 400.0 / 401},
                                              {"potion of polymorph", 1.0 / 401},
                                              {"Book of the Dead", 0}};
  for (const auto& [meal, chance] : odds) {
    const std::string scene = Zapping(And(Stack("scroll of light"), Stack(meal), Relics()));
    EXPECT_THAT(ChanceOf<ItemConsumed>(scene) / ChanceOf<GolemRose>(scene), About(chance)) << meal;
  }
}

TEST(Golem, CountsItsMealInUnits) {
  const auto left_after = [](int units) {
    const std::string stacks =
        And(Stack("potion of water"), Stack("potion of polymorph", Units(units)),
            Stack("potion of polymorph"));
    return NamesInPile(PlayScript(Zapping(stacks), kSeeds)).size();
  };
  EXPECT_EQ(left_after(1799), 0);
  EXPECT_EQ(left_after(1800), 1);
}

TEST(Golem, IsOfTheMaterialThatTheShuffleGaveTheSeed) {
  const auto golem = [](const std::string& shuffled) {
    return PlayScript(Zapping(And(Stack("ring of hunger"), Relics()), k36, "",
                              List("shuffled_materials", shuffled)),
                      kSeeds)
        .Read("golem");
  };
  EXPECT_EQ(golem(""), "stone golem");
  EXPECT_EQ(golem(Stack("ring of hunger", Field("material", "wood"))), "wood golem");
  EXPECT_EQ(golem(Stack("ring of hunger", Field("material", "iron"))), "iron golem");
}

Trial RaiseGlassGolemAnd(const std::string& actions) {
  return PlayScript(Scene(k36, "", And(kBeam, actions),
                          OnePile(And(Stack("worthless piece of red glass"), Relics()))),
                    kSeeds);
}

TEST(Golem, IsAMonsterThatCanBePolymorphedButStandsOffTheLine) {
  EXPECT_EQ(RaiseGlassGolemAnd("").Read("monster.form"), "glass golem");
  EXPECT_EQ(RaiseGlassGolemAnd("").Read("monster.hp"), "60");
  EXPECT_FALSE(RaiseGlassGolemAnd(kBeam).Had<SourceActed>());
  const Trial changed = RaiseGlassGolemAnd(HitBy("corpse"));
  EXPECT_EQ(changed.Read("monster.form"), "giant ant");
  EXPECT_EQ(changed.Read("golem"), "glass golem");
}

TEST(Golem, CanBeKilledAndLeavesItsGlassBesideTheLine) {
  const Trial trial = RaiseGlassGolemAnd(kSlay);
  EXPECT_EQ(trial.Read("monster.alive"), "false");
  EXPECT_EQ(NamesInPile(trial), (Names{"Amulet of Yendor", "Bell of Opening"}));
  EXPECT_EQ(std::ranges::count_if(trial.world.monster_items,
                                  [](const Item& item) { return item.dropped; }),
            8);
}

TEST(GlassGolem, DropsTwoToEightPiecesOfAnyColour) {
  for (const std::string_view game : {k36, kXNetHack, kSlashEm}) {
    const Scenario scenario =
        Given(Scene(game, "", kSlay, Creature("glass golem", Field("distance", 1))));
    std::set<size_t> counts;
    std::set<std::string> colours;
    for (uint64_t seed = 0; seed < 200; ++seed) {
      const Names pieces = NamesInPile(PlaySeeded(scenario, seed));
      counts.insert(pieces.size());
      colours.insert(pieces.begin(), pieces.end());
    }
    EXPECT_THAT(counts, testing::ElementsAre(2, 3, 4, 5, 6, 7, 8)) << game;
    EXPECT_EQ(colours.size(), 9) << game;
    EXPECT_THAT(colours, testing::Each(testing::StartsWith("worthless piece of"))) << game;
  }
}

TEST(GlassGolem, DropsNoneAfterSystemShockOrIfItIsAShiftersDisguise) {
  for (const Trial& trial :
       {PlayScript(Scene(k36, "", HitBy("wand"), Creature("glass golem")), "ny"),
        After(k36, "", kSlay, Creature("glass golem", Field("true_species", "chameleon")))}) {
    EXPECT_TRUE(trial.Had<MonsterDied>());
    EXPECT_FALSE(trial.Had<ItemCreated>());
  }
}

std::string Holding() { return List("contents", And(Stack("apple"), Stack("long sword"))); }

TEST(Contents, AreLostOrInXNetHackSpillUnderTheBouldersUnchanged) {
  const std::string stacks =
      And(Stack("boulder"), Stack("Bell of Opening"), Stack("sack", Holding()));
  EXPECT_EQ(NamesInPile(PlayScript(Zapping(stacks), "yny")), (Names{"boulder", "Bell of Opening"}));
  EXPECT_EQ(NamesInPile(PlayScript(Zapping(stacks, kXNetHack), "yny")),
            (Names{"boulder", "long sword", "apple", "Bell of Opening"}));
}

TEST(Contents, OfACursedBagOfHoldingVanishOneTimeInThirteen) {
  const auto vanishes = [](const Trial& trial) {
    return trial.Had<ItemSpilled>() && trial.All<ItemSpilled>()[0].vanished;
  };
  const auto chance = [&](const char* bag, const char* buc) {
    return ChanceThat(Zapping(Stack(bag, And(buc, Holding())), kXNetHack), vanishes);
  };
  EXPECT_THAT(chance("bag of holding", kCursed), About(kFailsToResist / 13));
  EXPECT_EQ(chance("bag of holding", kBlessed), 0);
  EXPECT_EQ(chance("sack", kCursed), 0);
}

TEST(Contents, ThatSpillFeedAGolemButThoseOfItsMealDoNotSpill) {
  const std::string iron = Field("material", "iron");
  const std::string box = Stack("large box", And(iron, Holding()));
  const Trial trial = PlayScript(Zapping(And(box, box), kXNetHack), "nyyy");
  EXPECT_EQ(trial.Read("golem"), "iron golem");
  EXPECT_EQ(NamesInPile(trial), Names{"apple"});
}

TEST(Boulders, RiseToTheTopInThe50Family) {
  const std::string stacks = And(Relics(), Stack("boulder"));
  EXPECT_EQ(NamesInPile(PlayScript(Zapping(stacks, k50), "y")),
            (Names{"boulder", "Amulet of Yendor", "Bell of Opening"}));
  EXPECT_EQ(NamesInPile(PlayScript(Zapping(stacks, k36), "y")).back(), "boulder");
}

}  // namespace
}  // namespace polyrules
