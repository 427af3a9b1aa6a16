#include <string>
#include <tuple>

#include "testing/piles.h"
// Monsters over time, in death, and as statues.

namespace polyrules {
namespace {

constexpr const char* kWard = "ring of protection from shape changers";
constexpr const char* kPetrify = R"({"stone_monster": {}})";
constexpr const char* kRevive = R"({"stone_to_flesh": {}})";

std::string Shifted(const std::string& shifter, const std::string& form,
                    const std::string& more = "") {
  return Creature(form, And(Field("true_species", shifter), more));
}

// Has `turns_left` as a jackal.
std::string Timed(const std::string& original, int turns_left, const std::string& more = "") {
  return Creature("jackal",
                  And(Field("original_species", original), Field("turns_left", turns_left), more));
}

double ChanceToChange(std::string_view game, const std::string& hero, const std::string& setting) {
  return ChanceOf<MonsterTransformed>(Scene(game, hero, Resting(1), setting));
}

TEST(Shapeshifting, IsTriedOneTurnInSix) {
  for (const char* shifter : {"chameleon", "doppelganger", "sandestin"}) {
    EXPECT_THAT(ChanceThat(Scene(k36, "", Resting(1), Creature(shifter)),
                           [](const Trial& trial) {
                             return trial.Had<MonsterTransformed>() || trial.Had<Refused>();
                           }),
                About(1.0 / 6))
        << shifter;
  }
}

TEST(VampireShifter, LeavesItsFormUnwatchedAndWellAndReturnsWhenHurt) {
  const std::string blind = List("afflictions", R"("blind")");
  // Vampires and their bats first regenerate one of their 40 hit points.
  const std::vector<std::tuple<std::string_view, std::string, std::string, double>> rows = {
      {k36, "", Creature("vampire"), 0},
      {k36, "", Creature("vampire", Field("distance", 8)), 0},
      {k36, "", Creature("vampire", Field("distance", 9)), 1.0 / 6},
      {k36, blind, Creature("vampire", Field("hp", 35)), 1.0 / 6},
      {k36, blind, Creature("vampire", Field("hp", 34)), 0},
      {k34, blind, Creature("vampire"), 0},
      {kXNetHack, blind, Creature("vampire", Flag("tame")), 0},
      {k36, "", Shifted("vampire", "vampire bat", Field("hp", 6)), 3.0 / 4},
      {k36, "", Shifted("vampire", "vampire bat", Field("hp", 7)), 0},
      {k36, blind, Shifted("vampire", "fog cloud"), 1.0 / 4 * 3 / 4},
      {k36, "", Shifted("vampire", "fog cloud"), 0}};
  for (const auto& [game, hero, monster, odds] : rows)
    EXPECT_THAT(ChanceToChange(game, hero, monster), About(odds)) << game << hero << monster;
}

TEST(VampireShifter, VladIsAWolfOneTimeInThreeUnlessHeHoldsTheCandelabrum) {
  const auto forms = [](const std::string& more) {
    return Exact(Scene(k36, "", HitBy("corpse"), Creature("Vlad the Impaler", more)),
                 "monster.form");
  };
  EXPECT_THAT(forms(""), Are({{"fog cloud", 1.0 / 6}, {"vampire bat", 0.5}, {"wolf", 1.0 / 3}}));
  EXPECT_THAT(forms(List("carried", Stack("Candelabrum of Invocation"))),
              Are({{"Vlad the Impaler", 1}}));
}

TEST(VampireShifter, RisesOnceFromDeathInAnotherForm) {
  const std::string bat = Shifted("vampire", "vampire bat");
  const Trial risen = After(k36, "", kSlay, bat);
  EXPECT_EQ(risen.Read("monster.form"), "vampire");
  EXPECT_EQ(risen.Read("monster.hp"), risen.Read("monster.max_hp"));
  EXPECT_FALSE(risen.world.monsters[0].IsShifter());
  EXPECT_EQ(After(k36, "", And(kSlay, kSlay), bat).Read("monster.alive"), "false");
}

TEST(Werecreature, SwitchesMoreOftenAtNightAndAtFullMoon) {
  const std::string human = Creature("human werejackal");
  const std::vector<std::pair<std::string, double>> rows = {
      {Creature("werejackal"), 1.0 / 30},
      {And(Creature("werejackal"), Flag("night"), Flag("full_moon")), 1.0 / 30},
      {human, 1.0 / 50},
      {And(human, Flag("night")), 1.0 / 30},
      {And(human, Flag("full_moon")), 1.0 / 10},
      {And(human, Flag("night"), Flag("full_moon")), 1.0 / 3}};
  for (const auto& [setting, odds] : rows)
    EXPECT_THAT(ChanceToChange(k36, "", setting), About(odds)) << setting;
}

TEST(Werecreature, HealsAQuarterAndShedsArmourAsItSwitches) {
  const std::string human =
      Creature("human werejackal", And(Field("hp", 7), Wearing("leather armor")));
  const Trial trial = PlayScript(Scene(k36, "", Resting(1), human), "y");
  EXPECT_EQ(trial.Read("monster.hp"), "16");
  EXPECT_EQ(trial.Read("monster.max_hp"), "40");
  EXPECT_EQ(trial.Read("monster.slot.suit"), "dropped");
}

TEST(Werecreature, DiesWithoutTurningBackButCountsAsHuman) {
  const Trial trial = After(k36, "", kSlay, Creature("werejackal"));
  EXPECT_FALSE(trial.Had<MonsterTransformed>());
  ASSERT_TRUE(trial.Had<MonsterDied>());
  EXPECT_EQ(trial.Name(trial.All<MonsterDied>()[0].species), "human werejackal");
}

TEST(Protection, StopsShiftersAndKeepsWerecreaturesHuman) {
  for (const auto& [species, odds] :
       {std::pair("chameleon", 0), {"human werejackal", 0}, {"werejackal", 1}})
    EXPECT_EQ(ChanceToChange(k36, Wearing(kWard), Creature(species)), odds) << species;
}

TEST(Protection, UnmasksAShifterWhenPutOnAndFreesOnlyAShapeshiftersFormWhenTakenOff) {
  const auto after = [](const std::string& actions) {
    return After(k36, List("carried", Stack(kWard)), And(Do("wear"), actions),
                 Shifted("chameleon", "jackal"));
  };
  const std::string take_off = Do("remove", Field("slot", "ring"));
  EXPECT_EQ(after("").Read("monster.form"), "chameleon");
  EXPECT_FALSE(after("").world.monsters[0].IsShifter());
  EXPECT_TRUE(after(take_off).world.monsters[0].IsShifter());
  const Trial changed = after(And(HitBy("wand"), take_off));
  EXPECT_EQ(changed.Read("monster.form"), "giant ant");
  EXPECT_FALSE(changed.world.monsters[0].IsShifter());
}

TEST(MonsterTimer, RevertsAtZeroAndKillsWhatCannotRevert) {
  EXPECT_EQ(After(kSlashEm, "", Resting(4), Timed("hill orc", 5)).Read("monster.form"), "jackal");
  EXPECT_EQ(After(kSlashEm, "", Resting(5), Timed("hill orc", 5)).Read("monster.form"), "hill orc");
  EXPECT_EQ(After(kSlashEm, "", Resting(5), Timed("jackal", 5)).Read("monster.alive"), "false");
}

TEST(MonsterTimer, TurnsADeathIntoTheOriginalAtHalfItsHitPointsHoweverFewItHad) {
  for (const int hp : {1, 40}) {
    const Trial trial =
        After(kSlashEm, "", kSlay, Timed("hill orc", 5, And(Flag("tame"), Field("hp", hp))));
    const Monster& orc = trial.world.monsters[0];
    EXPECT_EQ(trial.Read("monster.form"), "hill orc");
    EXPECT_EQ(orc.hp, orc.max_hp / 2);
    EXPECT_EQ(orc.turns_left, 0);
    EXPECT_TRUE(orc.IsTame());
    EXPECT_EQ(trial.world.hero.alignment_record, 10);
  }
}

TEST(MonsterLifeSaving, ShakesAPetsTamenessAndEndsItIfTheHeroDealtTheBlow) {
  const std::string pet =
      Creature("hill orc", And(Flag("tame"), Field("hp", 1), Wearing("amulet of life saving")));
  const auto attitude = [](const Trial& trial) -> std::string {
    const Monster& monster = trial.world.monsters[0];
    if (!monster.IsAlive()) return "dead";
    if (monster.IsTame()) return "tame";
    return monster.peaceful ? "peaceful" : "hostile";
  };
  const std::string clawed = HitBy("genetic engineer");
  EXPECT_THAT(Exact(Scene(k50, "", kSlay, pet), attitude), Are({{"peaceful", 1}}));
  EXPECT_THAT(Exact(Scene(k50, "", clawed, pet), attitude),
              Are({{"hostile", 1.0 / 12}, {"peaceful", 1.0 / 12}, {"tame", 5.0 / 6}}));
  EXPECT_THAT(Exact(Scene(kSlashEm, "", clawed, pet), attitude),
              Are({{"hostile", 1.0 / 5}, {"tame", 4.0 / 5}}));
}

TEST(MonsterLifeSaving, FailsTheNonlivingAndInXNetHackHalfOfTheCursed) {
  const std::string cursed = List("worn", Stack("amulet of life saving", Field("buc", "cursed")));
  const std::vector<std::tuple<std::string_view, std::string, double>> rows = {
      {k36, Creature("hill orc", cursed), 0},
      {kXNetHack, Creature("hill orc", cursed), 0.5},
      {k36, Creature("human zombie", cursed), 1},
      {k36, Creature("vampire", cursed), 0}};
  for (const auto& [game, monster, odds] : rows)
    EXPECT_THAT(ChanceOf<MonsterDied>(Scene(game, "", kSlay, monster)), About(odds)) << monster;
}

TEST(MonsterStoning, LeavesAStatueUnlessTheMonsterHasAWayOut) {
  const std::vector<std::tuple<std::string_view, std::string, std::string>> survivors = {
      {k36, Creature("hill orc"), "none"},
      {k36, Creature("acid blob"), "acid blob"},
      {k36, Creature("paper golem"), "stone golem"},
      {k36, Shifted("vampire", "vampire bat"), "vampire"},
      {k36, Shifted("sandestin", "jackal"), "sandestin"},
      {k34, Shifted("sandestin", "jackal"), "none"},
      {k36, Creature("hill orc", Wearing("amulet of life saving")), "hill orc"},
      {kSlashEm, Timed("hill orc", 5), "none"}};
  for (const auto& [game, monster, survivor] : survivors) {
    const Trial trial = After(game, "", kPetrify, monster);
    EXPECT_EQ(trial.Read("monster.form"), survivor) << game << monster;
    EXPECT_EQ(trial.world.monsters[0].condition == Condition::kStatue, survivor == "none");
  }
}

TEST(MonsterStoning, LeavesOfATinyMonsterOnlyARockHalfTheTimeOrMore) {
  const auto is_rock = [](const Trial& trial) {
    return trial.world.monsters[0].condition == Condition::kRock;
  };
  for (const auto& [species, odds] : {std::pair("sewer rat", 0.5), {"newt", 2.0 / 3}})
    EXPECT_THAT(ChanceThat(Scene(k36, "", kPetrify, Creature(species)), is_rock), About(odds));
}

TEST(StoneToFlesh, IsResistedOneTimeInFiftyOutsideThe34Family) {
  for (const auto& [game, odds] : {std::pair(k36, 0.02), {k34, 0}}) {
    const std::string scene = Scene(game, "", And(kPetrify, kRevive), Creature("hill orc"));
    EXPECT_THAT(ChanceOfRefusal(scene, Reason::kResisted), About(odds)) << game;
  }
}

TEST(StoneToFlesh, GivesMeatAZombieAnImpostorOrNothingForSomeSpecies) {
  const auto revive = [](std::string_view game, const char* species, const char* setting = "") {
    return After(game, "", kRevive, And(Creature(species, Field("condition", "statue")), setting))
        .world.monsters[0];
  };
  const auto species = [](std::string_view game, const char* name) {
    return FindRuleset(game)->species_names.Find(name);
  };
  EXPECT_EQ(revive(k36, "lichen").condition, Condition::kMeat);
  EXPECT_EQ(revive(k36, "jackal", R"("genocided": ["jackal"])").condition, Condition::kStatue);
  EXPECT_EQ(revive(k36, "guard").species, species(k36, "human zombie"));
  EXPECT_EQ(revive(k34, "guard").species, species(k34, "guard"));
  EXPECT_EQ(revive(k34, "apprentice").true_species, species(k34, "doppelganger"));
}

TEST(StoneToFlesh, MakesATemporaryFormPermanentButCostsThePet) {
  const Trial trial = After(kSlashEm, "", And(kPetrify, kRevive, Resting(10)),
                            Timed("little dog", 5, Flag("tame")));
  EXPECT_EQ(trial.Read("monster.form"), "jackal");
  EXPECT_EQ(trial.Read("monster.turns_left"), "none");
  EXPECT_EQ(trial.Read("monster.tame"), "false");
}

TEST(StoneToFlesh, DressesAMonsterWithHandsAndAMindInAllButMostAmulets) {
  const std::vector<std::tuple<std::string_view, std::string, std::string, bool>> rows = {
      {k36, "hill orc", "orcish helm", true},
      {k36, "human zombie", "orcish helm", false},
      {k36, "human mummy", "orcish helm", true},
      {k36, "hill orc", "amulet of reflection", true},
      {k36, "hill orc", "amulet of ESP", false},
      {kXNetHack, "hill orc", "amulet of ESP", true},
      {kXNetHack, "Green-elf", "orcish helm", false}};
  for (const auto& [game, species, item, worn] : rows) {
    const Trial trial = After(game, "", And(kPetrify, kRevive), Creature(species, Wearing(item)));
    EXPECT_EQ(trial.Read("monster.alive"), "true") << species;
    EXPECT_EQ(trial.world.monster_items.at(0).IsEquipped(), worn) << game << species << item;
  }
}

}  // namespace
}  // namespace polyrules
