#include <string>
#include <tuple>

#include "absl/strings/str_join.h"
#include "testing/piles.h"
// What changes a monster, what stops it, and what the hero answers for.

namespace polyrules {
namespace {

constexpr const char* kTame = R"("tame": true)";
constexpr const char* kPeaceful = R"("peaceful": true)";
constexpr const char* kSelfUse = R"("self_use": true)";

TEST(MonsterResistance, IsMrOverAHundredPlusAttackLevelLessDefenceLevel) {
  const std::vector<std::tuple<std::string, std::string, int, double>> rows = {
      {Creature("gnome king"), "wand", 1, 20.0 / 107},
      {Creature("gnome king"), "trap", 1, 20.0 / 107},
      {Creature("gnome king"), "potion", 1, 20.0 / 101},
      {Creature("gnome king"), "spell", 20, 20.0 / 115},
      {Creature("gnome king"), "corpse", 1, 0},
      {Creature("gnome king", Field("level", 0)), "wand", 1, 20.0 / 111},
      {Creature("gnome king", Field("level", 60)), "wand", 1, 20.0 / 62},
      {Creature("wizard", Field("level", 0)), "wand", 20, 3.0 / 92},
      {Creature("arch-lich"), "spell", 30, 90.0 / 105},
      {Creature("arch-lich"), "wand", 30, 1},
      {Creature("Death"), "spell", 30, 1}};
  for (const auto& [monster, source, level, odds] : rows) {
    const std::string scene = Scene(k36, Field("level", level), HitBy(source), monster);
    EXPECT_THAT(ChanceOfRefusal(scene, Reason::kResisted), About(odds)) << scene;
  }
}

TEST(MonsterResistance, ByMagicResistanceStopsAllButCorpsesAndSelfUse) {
  const std::string orc = Creature("hill orc", Wearing("cloak of magic resistance"));
  for (const std::string& monster : {orc, Creature("baby gray dragon")}) {
    for (const char* source : {"wand", "spell", "potion", "trap"})
      EXPECT_TRUE(After(k36, "", HitBy(source), monster).WasRefused(Reason::kMagicResistance));
    EXPECT_TRUE(After(k36, "", HitBy("corpse"), monster).Had<MonsterTransformed>());
  }
  for (const char* source : {"wand", "potion", "trap"})
    EXPECT_TRUE(After(k36, "", HitBy(source, kSelfUse), orc).Had<MonsterTransformed>()) << source;
}

TEST(MonsterShock, KillsOneInTwentyFiveByBeamOrPotionButNoShifter) {
  const std::map<std::string, double> deaths = {
      {"wand", 0.04}, {"spell", 0.04}, {"potion", 0.04}, {"trap", 0}, {"corpse", 0}};
  for (const auto& [source, odds] : deaths) {
    EXPECT_THAT(ChanceOf<MonsterDied>(Scene(k36, "", HitBy(source), Creature("jackal"))),
                About(odds))
        << source;
    EXPECT_EQ(ChanceOf<MonsterDied>(Scene(k36, "", HitBy(source), Creature("chameleon"))), 0);
  }
}

TEST(MonsterForm, IsNeverAShapeshifterOtherThanAVampire) {
  const auto shifters = [](std::string_view game) {
    Distribution odds =
        Exact(Scene(game, "", HitBy("corpse"), Creature("little dog", kTame)),
              [](const Trial& trial) { return trial.Name(trial.world.monsters[0].true_species); });
    Names names;
    for (const auto& [name, chance] : odds) names.push_back(name);
    return names;
  };
  EXPECT_EQ(shifters(k36), (Names{"", "vampire", "vampire lord"}));
  EXPECT_EQ(shifters(k34), Names{""});
}

TEST(MonsterForm, OwesNothingToTheLevelReachedAndLastsOutsideTheSlashEmFamily) {
  for (const int level : {2, 9}) {
    const Trial trial = After(k36, "", And(HitBy("trap"), Resting(3000)),
                              Creature("little dog", And(kTame, Field("level", level))));
    EXPECT_EQ(trial.Read("monster.form"), "giant ant");
    EXPECT_EQ(trial.Read("monster.level"), "3");
  }
}

TEST(MonsterArmour, BurstsOrFallsByTheNewFormAlone) {
  const std::string orc = Creature(
      "hill orc",
      Wearing("leather armor", "orcish helm", "leather gloves", "low boots", "amulet of ESP"));
  const Distribution fates = Exact(Scene(k36, "", HitBy("corpse"), orc), [](const Trial& trial) {
    Names words = {trial.Read("monster.form") + ":"};
    for (const std::string slot : {"suit", "helmet", "gloves", "boots", "amulet"})
      words.push_back(trial.Read("monster.slot." + slot));
    return absl::StrJoin(words, " ");
  });
  for (const char* row :
       {"Green-elf: worn worn worn worn worn", "ogre: destroyed worn worn worn worn",
        "gnome lord: dropped worn worn worn worn", "minotaur: destroyed dropped worn worn worn",
        "plains centaur: destroyed worn worn dropped worn",
        "jackal: dropped dropped dropped dropped worn",
        "air elemental: dropped dropped dropped dropped worn"})
    EXPECT_TRUE(fates.contains(row)) << row;
}

TEST(MonsterArmour, OfDragonScalesDecidesTheFormAndIsDestroyed) {
  const std::string orc = Creature(
      "hill orc", And(Wearing("red dragon scale mail"), List("carried", Stack("long sword"))));
  for (const std::string& action : {HitBy("wand"), HitBy("potion", kSelfUse)}) {
    const Trial trial = After(k36, "", action, orc);
    EXPECT_EQ(trial.Read("monster.form"), "red dragon");
    EXPECT_EQ(NamesOf(trial, trial.world.monster_items), Names{"long sword"});
  }
}

TEST(SelfUse, IsForAWeakMonsterWithAMindNearTheHero) {
  const std::vector<std::tuple<std::string, std::string, bool>> rows = {
      {Creature("hill orc"), "wand", true},
      {Creature("hill orc", Field("distance", 6)), "potion", true},
      {Creature("hill orc", Field("distance", 7)), "potion", false},
      {Creature("hill orc", Field("true_species", "chameleon")), "wand", false},
      {Creature("water nymph"), "wand", true},
      {Creature("gnome king"), "wand", false},
      {Creature("jackal"), "trap", false},
      {Creature("kobold zombie"), "trap", false},
      {Creature("floating eye"), "wand", false},
      {Creature("floating eye"), "trap", true}};
  for (const auto& [monster, source, would] : rows) {
    const Trial trial = After(k36, "", HitBy(source, kSelfUse), monster);
    EXPECT_EQ(trial.Had<MonsterTransformed>(), would) << monster << source;
    EXPECT_EQ(trial.WasRefused(Reason::kWouldNotUse), !would) << monster << source;
  }
}

TEST(SelfUse, OfAWandGivesAMonsterForTheDepthAndOfATrapAnyForm) {
  const auto outdoes_depth = [](std::string_view game, const char* source) {
    return ChanceThat(Scene(game, "", HitBy(source, kSelfUse), Creature("hill orc")),
                      [](const Trial& trial) {
                        const Ruleset& ruleset = *trial.world.ruleset;
                        return ruleset[trial.world.monsters[0].species].difficulty > 10;
                      }) > 0;
  };
  EXPECT_FALSE(outdoes_depth(k36, "wand"));
  EXPECT_TRUE(outdoes_depth(k36, "trap"));
  EXPECT_FALSE(outdoes_depth(kXNetHack, "trap"));
  EXPECT_TRUE(outdoes_depth(kSlashEm, "wand"));
}

TEST(SelfUse, OfATrapIsNotForAMonsterInIronBootsIn50) {
  const std::string orc = Creature("hill orc", Wearing("iron shoes"));
  EXPECT_TRUE(After(k50, "", HitBy("trap", kSelfUse), orc).WasRefused(Reason::kWouldNotUse));
  EXPECT_TRUE(After(k36, "", HitBy("trap", kSelfUse), orc).Had<MonsterTransformed>());
}

TEST(MonsterTrap, InThePathIsAvoidedByAWaryPetOneThatKnowsItOrOneThatCannotMove) {
  const std::string known = Flag("known_to_hero");
  const std::string dog = Creature("little dog", kTame);
  const std::vector<std::tuple<std::string, std::string, double>> rows = {
      {dog, "", 0},
      {dog, known, 39.0 / 40},
      {dog, And(known, Flag("leashed")), 0},
      {Creature("little dog"), known, 0},
      {Creature("little dog", Flag("knows_trap")), "", 3.0 / 4},
      {Creature("little dog", And(kTame, Flag("knows_trap"))), known, 1 - 1.0 / 160},
      {Creature("brown mold", kTame), And(known, Flag("leashed")), 1}};
  for (const auto& [monster, fields, odds] : rows) {
    const std::string scene = Scene(k36, "", HitBy("trap in path", fields), monster);
    EXPECT_THAT(ChanceOfRefusal(scene, Reason::kAvoidedTrap), About(odds)) << scene;
  }
}

TEST(MonsterTrap, CostsADisplacedPetNoTamenessAndIsRemembered) {
  const Trial trial = After(k36, "", HitBy("trap"), Creature("brown mold", kTame));
  EXPECT_EQ(trial.Read("monster.form"), "giant ant");
  EXPECT_EQ(trial.world.monsters[0].tameness, 5);
  EXPECT_TRUE(trial.world.monsters[0].knows_trap);
}

TEST(MonsterTrap, InThePathChangesOnlyTheMonsterThatStepsOnIt) {
  const auto stays = [](const std::string& species, const std::string& fields) {
    const std::string scene =
        Scene(k36, "", HitBy("trap in path", fields), Creature(species, kTame));
    return Exact(scene, "monster.form")[species];
  };
  const std::string known = Flag("known_to_hero");
  EXPECT_LT(stays("little dog", And(known, Flag("leashed"))), 0.01);
  EXPECT_NEAR(stays("little dog", known), 39.0 / 40, 0.001);
  EXPECT_THAT(stays("brown mold", ""), About(1));
}

TEST(MonsterTrap, IsUsedUpOnlyInXNetHackAndOnlyByAChange) {
  for (const std::string_view game : RulesetNames()) {
    for (const std::string& action : {HitBy("trap"), HitBy("trap", kSelfUse)})
      EXPECT_EQ(After(game, "", action, Creature("hill orc")).Had<TrapUsedUp>(), game == kXNetHack);
  }
  EXPECT_FALSE(After(kXNetHack, "", HitBy("trap"), Creature("gray dragon")).Had<TrapUsedUp>());
}

TEST(Digestion, LeavesTheMonsterInAnotherFormIn34) {
  const auto stays = [](std::string_view game) {
    const std::string scene = Scene(game, "", HitBy("digestion"), Creature("purple worm"));
    return Exact(scene, "monster.form")["purple worm"];
  };
  EXPECT_LT(stays(k34), 0.01);
  EXPECT_THAT(stays(k36), About(1));
}

TEST(Digestion, PolymorphsOnlyInThe34FamilyAndSetsNoTimer) {
  for (const std::string_view game : RulesetNames()) {
    const Trial trial = After(game, "", HitBy("digestion"), Creature("purple worm"));
    EXPECT_EQ(trial.Had<MonsterTransformed>(),
              game == k34 || game == kSlashEm || game == kSlashThem)
        << game;
    EXPECT_EQ(trial.Read("monster.turns_left"), "none") << game;
  }
  const std::string timed = Creature("purple worm", Field("turns_left", 7));
  EXPECT_EQ(After(kSlashEm, "", HitBy("digestion"), timed).Read("monster.turns_left"), "7");
  EXPECT_EQ(After(kSlashEm, "", HitBy("corpse"), timed).Read("monster.turns_left"), "1999");
}

std::string RecordAndLuck(const Trial& trial) {
  return trial.Read("hero.alignment_record") + " " + trial.Read("hero.luck");
}

TEST(Blame, ForAKillGoesByAttitudeAndWorth) {
  const std::vector<std::tuple<std::string_view, std::string, std::string>> rows = {
      {k36, Creature("little dog", kTame), "-24 -1"},
      {kSlashThem, Creature("little dog", kTame), "-59 -1"},
      {k36, Creature("little dog", kPeaceful), "-14 0"},
      {kSlashThem, Creature("little dog", kPeaceful), "-24 0"},
      {k36, Creature("little dog"), "3 0"},
      {k36, Creature("jackal"), "0 0"},
      {k36, Creature("kobold"), "5 0"},
      {k36, Creature("hill orc", kPeaceful), "-1 0"},
      {k36, Creature("Wizard of Yendor"), "10 0"},
      {k36, And(Creature("Wizard of Yendor"), Field("turn", 400)), "12 0"}};
  for (const auto& [game, setting, expected] : rows) {
    EXPECT_EQ(RecordAndLuck(After(game, Field("alignment_record", 0), kSlay, setting)), expected)
        << game << setting;
  }
}

TEST(Blame, ForAPetsSystemShockOrStoningIsThatForKillingIt) {
  const std::string dog = Creature("little dog", kTame);
  EXPECT_EQ(RecordAndLuck(PlayScript(Scene(k36, "", HitBy("wand"), dog), "y")), "-14 -1");
  EXPECT_EQ(RecordAndLuck(After(k36, "", Do("stone_monster"), dog)), "-14 -1");
}

TEST(Blame, ForARoughChangeThatKillsIsTheHerosOnlyWithAPotion) {
  const std::string dog = Creature("little dog", And(kTame, Field("hp", 1)));
  for (const auto& [source, expected] : {std::pair("potion", "-14 -1"), {"trap", "10 0"}}) {
    const Trial trial = PlayScript(Scene(kSlashEm, "", HitBy(source), dog), "ny");
    EXPECT_EQ(trial.Read("monster.alive"), "false") << source;
    EXPECT_EQ(RecordAndLuck(trial), expected) << source;
  }
}

TEST(Murder, CostsLuckAndTelepathyUnlessTheHeroIsChaotic) {
  const std::string shopkeeper = Creature("shopkeeper", kPeaceful);
  const std::vector<std::tuple<std::string_view, std::string, std::string, int>> rows = {
      {k36, "lawful", shopkeeper, -2},
      {k36, "neutral", shopkeeper, -2},
      {k36, "chaotic", shopkeeper, 0},
      {kSlashThem, "lawful", shopkeeper, -2},
      {kSlashThem, "neutral", shopkeeper, -1},
      {k36, "neutral", Creature("shopkeeper"), 0},
      {k36, "neutral", Creature("wizard", kPeaceful), 0},
      {k36, "neutral", Creature("human", kPeaceful), -2},
      {k50, "neutral", Creature("human", kPeaceful), 0}};
  for (const auto& [game, alignment, victim, luck] : rows) {
    const std::string hero =
        And(Field("alignment", alignment), List("intrinsics", R"("telepathy")"));
    const Trial trial = After(game, hero, kSlay, victim);
    EXPECT_EQ(trial.world.hero.luck, luck) << game << alignment << victim;
    EXPECT_EQ(trial.world.hero.Has(Power::kTelepathy), luck == 0) << game << alignment << victim;
  }
}

TEST(Murder, IsAvoidedByAChangeOfFormButNotBySystemShock) {
  const std::string scene =
      Scene(k36, "", And(HitBy("wand"), kSlay), Creature("shopkeeper", kPeaceful));
  for (const auto& [script, luck] : {std::pair("nn", 0), {"ny", -2}, {"y", -2}}) {
    const Trial trial = PlayScript(scene, script);
    EXPECT_EQ(trial.Read("monster.alive"), "false") << script;
    EXPECT_EQ(trial.world.hero.luck, luck) << script;
  }
}

TEST(Angering, FollowsABeamOrPotionChangedOrNotButSparesPets) {
  const std::string dog = Creature("little dog", kPeaceful);
  const std::vector<std::tuple<std::string_view, std::string, std::string, int>> rows = {
      {k36, dog, "wand", 1},
      {k36, dog, "potion", 1},
      {k36, Creature("gray dragon", kPeaceful), "spell", 1},
      {kSlashThem, dog, "wand", 5},
      {k36, dog, "trap", 0},
      {k36, Creature("little dog", kTame), "wand", 0}};
  for (const auto& [game, monster, source, cost] : rows) {
    const Trial trial = After(game, "", HitBy(source), monster);
    EXPECT_EQ(trial.world.hero.alignment_record, 10 - cost) << game << monster << source;
    EXPECT_EQ(trial.world.monsters[0].peaceful, cost == 0) << game << monster << source;
  }
}

}  // namespace
}  // namespace polyrules
