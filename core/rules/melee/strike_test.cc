// The round of melee where no observed case goes: above all, the four games that weren't observed.
// Each figure is worked out from the rules' page.

#include <string>

#include "testing/fights.h"

namespace polyrules {
namespace {

using testing::ElementsAre;

const std::string kJackal = Target("jackal");  // Small, and of armour class 7.
const std::string kLongSword = InHand("long sword");
const std::string kSamuraisPair =
    And(Field("role", "samurai"), kLongSword, InOffhand("short sword"), Flag("twoweapon"));

std::string WithAttribute(const std::string& name, int value) {
  return R"("attributes": {)" + Field(name, value) + "}";
}

TEST(Aim, CountsAFistsSkillOnlyInTheLaterGames) {
  EXPECT_THAT(ChanceToHit(k36, "", kJackal), About(18 / 20.0));
  EXPECT_THAT(ChanceToHit(k34, "", kJackal), About(17 / 20.0));
  EXPECT_THAT(ChanceToHit(k36, And(Field("role", "samurai"), Field("level", 5)), kJackal),
              About(15 / 20.0));
}

TEST(Aim, CountsLuckByThirdsInThe50Family) {
  for (const auto& [game, luck, aim] :
       {std::tuple{k36, -10, 8}, {k50, -10, 14}, {kXNetHack, 1, 19}})
    EXPECT_THAT(ChanceToHit(game, And(Field("luck", luck), kLongSword), kJackal),
                About((aim - 1) / 20.0))
        << game;
}

TEST(Aim, GainsASecondPointFromStrength1850In50Alone) {
  const std::string hero = And(Field("level", 3), WithAttribute("str", 68), kLongSword);
  for (const auto& [game, aim] : {std::pair{k36, 12}, {k50, 13}, {kXNetHack, 12}})
    EXPECT_THAT(ChanceToHit(game, hero, kJackal), About((aim - 1) / 20.0)) << game;
}

TEST(Aim, SuffersFromABurdenATrapAndTheTargetsArmour) {
  const auto aim = [](const std::string& hero, const std::string& target = kJackal) {
    return 20 * ChanceToHit(k34, And(kLongSword, hero), target) + 1;
  };
  EXPECT_THAT(aim(Field("unlisted_weight", 800)), About(17));
  EXPECT_THAT(aim(Field("unlisted_weight", 1200)), About(15));
  EXPECT_THAT(aim(Field("restraint", "web")), About(15));
  EXPECT_THAT(
      aim("", Target("soldier", List("worn", Stack("plate mail", Field("enchantment", 1))))),
      About(13));
  EXPECT_TRUE(
      After(k34, Field("unlisted_weight", 2000), kStrike, kJackal).WasRefused(Reason::kOverloaded));
}

TEST(Blows, CountSkillForABaseOf1InThe50FamilyAndSlashThem) {
  // A d2, and 1 for skill. A SlashTHEM human's second fist needs two weapons.
  for (const auto& [game, mean] : {std::pair{k34, 2.0},
                                   {k36, 2.0},
                                   {kSlashEm, 2.0},
                                   {k50, 2.5},
                                   {kXNetHack, 2.5},
                                   {kSlashThem, 2.5}})
    EXPECT_THAT(MeanDamage(game, "", kJackal), About(mean)) << game;
}

TEST(Blows, ShareStrengthBetweenTheHandsInThe50Family) {
  const std::string strong = WithAttribute("str", 118);
  EXPECT_THAT(MeanDamage(k36, And(strong, InHand("two-handed sword")), kJackal), About(6.5 + 6));
  EXPECT_THAT(MeanDamage(k50, And(strong, InHand("two-handed sword")), kJackal), About(6.5 + 9));
  EXPECT_THAT(MeanDamage(k50, And(strong, kSamuraisPair), kJackal), About(4.5 + 3.5 + 2 * (5 - 1)));
}

TEST(Blows, GoByTheirMaterialInXNetHack) {
  const auto mean = [](const char* weapon, const char* material,
                       const std::string& target = kJackal) {
    return MeanDamage(kXNetHack,
                      InHand(weapon, And(Field("material", material), Field("enchantment", 3))),
                      target) -
           3;
  };
  EXPECT_THAT(mean("long sword", "glass"), About(4.5 + 3));
  EXPECT_THAT(mean("long sword", "wood"), About(4.5 - 1));
  EXPECT_THAT(mean("long sword", "plastic"), About(4.5 - 2));
  EXPECT_THAT(mean("long sword", "gold"), About(4.5));
  EXPECT_THAT(mean("mace", "gold"), About(4.5 + 2));
  EXPECT_THAT(mean("long sword", "iron", Target("Woodland-elf")), About(4.5 + 3.5));
}

TEST(Blows, WithAClumsyWeaponSearOnlyInTheLaterGames) {
  const std::string arrow = InHand("silver arrow", Field("enchantment", 5));
  EXPECT_THAT(MeanDamage(k36, arrow, Target("vampire")), About(1.5 + 10.5));
  EXPECT_THAT(MeanDamage(k34, arrow, Target("vampire")), About(1.5));
}

TEST(Blows, SuitTheirEdgeToTheTargetInTheSlashEmFamily) {
  EXPECT_THAT(MeanDamage(kSlashThem, kLongSword, Target("blue jelly")), About(4.5 + 2));
  EXPECT_THAT(MeanDamage(kSlashEm, InHand("spear"), Target("bat")), About(3.5 + 2));
  EXPECT_THAT(MeanDamage(k34, InHand("spear"), Target("bat")), About(3.5));
}

TEST(Blows, In34DealTheOffhandsDamageWithNoSecondRoll) {
  const auto attacks = [](std::string_view game) {
    return After(game, And(kSamuraisPair, kNeverMisses), kStrike, kJackal).All<AttackMade>().size();
  };
  EXPECT_EQ(attacks(k34), 1);
  EXPECT_EQ(attacks(k50), 2);
  // Each loses 1 for skill, but for a roll of 1.
  EXPECT_THAT(MeanDamage(k34, kSamuraisPair, kJackal), About(4.5 - 7 / 8.0 + 3.5 - 5 / 6.0));
}

TEST(Blows, AreMadeOfAClawAsEachFamilyHasIt) {
  // A gargoyle claws first. A succubus has a harmless bite before two claws of d3.
  const std::string gargoyle = And(As("gargoyle"), InHand("dagger"));
  EXPECT_THAT(MeanDamage(k34, gargoyle, kJackal), About(2.5 + 7 + 5));
  EXPECT_THAT(MeanDamage(k34, And(As("succubus"), InHand("dagger")), kJackal), About(2.5 + 2));
  // A xorn's three claws of d3 come before its bite of 4d6, and in SlashTHEM two are fists.
  EXPECT_THAT(MeanDamage(k34, As("xorn"), kJackal), About(3 * 2 + 14));
  EXPECT_THAT(MeanDamage(kSlashThem, As("xorn"), kJackal), About(2 * 2.5 + 14));
}

TEST(Effects, AreSoftenedByThickHideAndHelpedByRingsOnlyInTheLaterGames) {
  // Two claws of d4, and a bite of d8.
  const std::string jaguar = And(As("jaguar"), Field("damage_bonus", 2));
  EXPECT_THAT(MeanDamage(k34, jaguar, Target("red dragon")), About(2.5 + 2.5 + 4.5));
  EXPECT_THAT(MeanDamage(k50, jaguar, Target("red dragon")), About(2 * (1.5 + 2) + 4.5));
}

TEST(Effects, OfPoisonKillLessOftenInSlashThemAndNeverInXNetHack) {
  for (const auto& [game, odds] :
       {std::pair{k34, 1 / 80.0}, {k50, 1 / 80.0}, {kSlashThem, 1 / 800.0}, {kXNetHack, 0.0}}) {
    EXPECT_THAT(Exact(Scene(game, And(As("killer bee"), kNeverMisses), kStrike, kJackal),
                      "monster.alive")["false"],
                About(odds))
        << game;
  }
}

TEST(Effects, OfADemonWithEmptyHandsAreSometimesLost) {
  const auto bite_is_lost = [](const Trial& trial) {
    return trial.All<AttackMade>().back().blow == Blow::kMissed;
  };
  for (const auto& [game, one_in] : {std::pair{k34, 13.0}, {kSlashThem, 23.0}})
    EXPECT_THAT(
        ChanceThat(Scene(game, And(As("hezrou"), kNeverMisses), kStrike, kJackal), bite_is_lost),
        About(1 / one_in));
}

TEST(Effects, AreFoiledByMagicCancellation) {
  // A bite of 2d4, and one of 2d4 fire.
  const std::string cloaked = Target("soldier", List("worn", Stack("cloak of protection")));
  EXPECT_THAT(MeanDamage(k36, As("fire ant"), cloaked), About(5 + 5 * 0.1));
  EXPECT_THAT(MeanDamage(k34, As("fire ant"), cloaked), About(5 + 5 * 0.02));
  EXPECT_THAT(MeanDamage(k36, As("fire ant"), Target("Aleax")), About(5 + 5 * 0.7));
  EXPECT_THAT(MeanDamage(k34, As("fire ant"), Target("Aleax")), About(10));
}

TEST(Effects, OfDrainingTakeALevelAndKillAtNone) {
  const auto after = [](int level, const char* tally) {
    return Exact(Scene(k34, And(As("wraith"), kNeverMisses), kStrike,
                       Target("jackal", Field("level", level))),
                 tally);
  };
  EXPECT_THAT(after(3, "monster.level"), Are({{"2", 1 / 3.0}, {"3", 2 / 3.0}}));
  EXPECT_THAT(after(3, "monster.max_hp")["488"], About(1 / 108.0));
  EXPECT_THAT(after(0, "monster.alive")["false"], About(1 / 3.0));
}

TEST(Effects, OfEatingABrainSlimeAndInTheLaterGamesStoneOrKill) {
  const auto after = [](std::string_view game, const std::string& target, const char* tally) {
    return After(game, And(As("mind flayer"), kNeverMisses), kStrike, Target(target)).Read(tally);
  };
  for (const std::string_view game : RulesetNames()) {
    const bool is_later = game == k36 || game == k50 || game == kXNetHack;
    EXPECT_EQ(after(game, "green slime", "hero.sliming"), game == kSlashThem ? "100" : "10")
        << game;
    EXPECT_EQ(after(game, "Death", "hero.alive"), is_later ? "false" : "true") << game;
    EXPECT_EQ(after(game, "Medusa", "hero.stoning") == "5", is_later) << game;
  }
}

TEST(Holding, BeginsWithAHugAndEndsWithTheForm) {
  const std::string owlbear = And(As("owlbear"), kNeverMisses);
  EXPECT_EQ(After(k34, owlbear, kStrike, kJackal).Read("monster.held"), "true");
  EXPECT_EQ(After(k34, owlbear, kStrike, Target("lichen")).Read("monster.held"), "false");
  EXPECT_EQ(After(k34, owlbear, And(kStrike, Do("hurt_hero", Field("amount", 99))), kJackal)
                .Read("monster.held"),
            "false");
}

TEST(Holding, NeverComesOfWrappingInThe50Family) {
  const auto held = [](std::string_view game) {
    return Exact(Scene(game, And(As("giant eel"), kNeverMisses), kStrike, kJackal),
                 "monster.held")["true"];
  };
  EXPECT_THAT(held(k34), About(0.1));
  EXPECT_THAT(held(k50), About(0));
}

TEST(Engulfing, GoesBySizeAndMindsNutritionOnlyToDigestInThe50Family) {
  const std::string full = And(As("ice vortex"), Field("nutrition", 1500));
  EXPECT_THAT(MeanDamage(k34, full, kJackal), About(0));
  EXPECT_THAT(MeanDamage(k50, full, kJackal), About(3.5 / 2));
  EXPECT_THAT(MeanDamage(k34, As("ochre jelly"), Target("horse")), About(10.5));
  EXPECT_THAT(MeanDamage(k50, As("ochre jelly"), Target("horse")), About(0));
}

TEST(Digesting, ASandestinKillsItAndLeavesTheHeroAsItWas) {
  for (const std::string_view game : {k34, k36, kSlashEm}) {
    const std::string scene =
        Scene(game, And(As("purple worm"), kNeverMisses), kStrike, Target("sandestin"));
    EXPECT_THAT(Exact(scene, "monster.alive"), Are({{"false", 1}})) << game;
    EXPECT_THAT(Exact(scene, "hero.form"), Are({{"purple worm", 1}})) << game;
  }
}

TEST(Digesting, IsFatalWithARiderSlimesWithASlimeAndNeedsAQuickDigestion) {
  const std::string worm = And(As("purple worm"), kNeverMisses);
  EXPECT_EQ(After(k36, worm, kStrike, Target("Famine")).Read("hero.alive"), "false");
  EXPECT_EQ(After(k36, worm, kStrike, Target("green slime")).Read("hero.sliming"), "5");
  EXPECT_EQ(After(k36, And(worm, Wearing("ring of slow digestion")), kStrike, kJackal)
                .Read("monster.alive"),
            "true");
}

TEST(Round, MayEndAsABigFormKnocksItsTargetBackInThe50Family) {
  const auto ends_early = [](std::string_view game, const std::string& target) {
    return ChanceThat(Scene(game, And(As("mumak"), kNeverMisses), kStrike, target),
                      [](const Trial& trial) { return trial.All<AttackMade>().size() == 1; });
  };
  EXPECT_THAT(ends_early(k50, kJackal), About(1 / 6.0));
  EXPECT_THAT(ends_early(k50, Target("soldier")), About(0));
  EXPECT_THAT(ends_early(k36, kJackal), About(0));
}

TEST(Round, OfAMindFlayerOutdoesItsMastersOnlyInSlashEm) {
  for (const std::string_view game : {k36, kSlashEm}) {
    const double plain = MeanDamage(game, As("mind flayer"), kJackal);
    const double master = MeanDamage(game, As("master mind flayer"), kJackal);
    EXPECT_EQ(plain > master, game == kSlashEm) << game;
    EXPECT_GT(std::min(plain, master), 5 * MeanDamage(game, As("hill orc"), kJackal)) << game;
  }
}

TEST(Round, AngersThePeacefulAndSparesTheSteed) {
  EXPECT_FALSE(
      After(k36, "", kStrike, Target("jackal", Flag("peaceful"))).world.monsters[0].peaceful);
  EXPECT_TRUE(After(k36, "", kStrike, Target("pony", And(Flag("tame"), Flag("ridden"))))
                  .WasRefused(Reason::kOwnSteed));
}

TEST(Petrifiers, AreSafeToStrikeWithAWeaponInGlovesAndInBoots) {
  const auto survives = [](const std::string& hero) {
    return Exact(Scene(k34, And(hero, kNeverMisses), kStrike, Target("cockatrice")),
                 "hero.alive")["true"];
  };
  EXPECT_EQ(survives(And(As("Uruk-hai"), kLongSword)), 1);
  EXPECT_EQ(survives(As("Uruk-hai")), 0);
  EXPECT_THAT(survives(And(As("monk"), Wearing("leather gloves", "high boots"))), About(1));
  EXPECT_THAT(survives(And(As("monk"), Wearing("leather gloves"))), About(0));
}

TEST(Petrifiers, WieldedAsACorpseStoneTheMonsterThatIsThere) {
  const std::string armed = And(Wearing("leather gloves"),
                                InHand("corpse", Field("species", "cockatrice")), kNeverMisses);
  for (const std::string& action :
       {std::string(kStrike), Do("attack", Field("species", "jackal"))}) {
    EXPECT_EQ(After(k36, And(As("troll"), armed), action, kJackal).world.monsters[0].condition,
              Condition::kStatue)
        << action;
    EXPECT_EQ(After(k36, And(As("tengu"), armed), action, kJackal).Read("monster.alive"), "true")
        << action;
  }
}

TEST(Petrifiers, AreNotBittenByAnArmedHeroInTheSlashEmFamily) {
  const auto lives = [](std::string_view game, const std::string& weapon) {
    return After(game, And(As("troll"), kNeverMisses, weapon), kStrike, Target("cockatrice"))
        .Read("hero.alive");
  };
  EXPECT_THAT((Names{lives(kSlashEm, kLongSword), lives(kSlashEm, ""), lives(k34, kLongSword)}),
              ElementsAre("true", "false", "false"));
}

TEST(Speed, AddsToTheFormsAndFallsWithTheLoad) {
  const auto speed = [](const std::string& hero) {
    return After(k50, hero, "").Read("hero.speed");
  };
  EXPECT_EQ(speed(""), "12");
  EXPECT_EQ(speed(Field("role", "samurai")), "16");
  EXPECT_EQ(speed(And(Field("role", "samurai"), Wearing("speed boots"), As("xorn"))), "17");
  EXPECT_EQ(speed(Field("unlisted_weight", 800)), "9");
}

}  // namespace
}  // namespace polyrules
