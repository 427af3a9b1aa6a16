// Artifacts and equipment, where no observed case isolates the rule.

#include <string>

#include "core/rules/hero/load.h"
#include "testing/heroes.h"

namespace polyrules {
namespace {

TEST(Artifacts, MagicbaneInHandStopsATrapButNotFromThePack) {
  EXPECT_TRUE(After(k36, R"("wielded": {"artifact": "Magicbane"})", From("trap"))
                  .WasRefused(Reason::kMagicResistance));
  EXPECT_FALSE(After(k36, R"("carried": [{"artifact": "Magicbane"}])", From("trap"))
                   .WasRefused(Reason::kMagicResistance));
}

TEST(Artifacts, GiveNothingFromInsideABag) {
  const std::string hero =
      R"("role": "tourist", "carried": [{"name": "sack", "contents": [{"artifact": "Platinum Yendorian Express Card"}]}])";
  EXPECT_FALSE(After(k36, hero, From("trap")).WasRefused(Reason::kMagicResistance));
}

TEST(Artifacts, AnotherRolesBlastsTheBodyThatChangesBack) {
  const std::string hero =
      And(R"("carried": [{"artifact": "Orb of Fate"}])", As("jackal", R"("turns_left": 1)"));
  EXPECT_EQ(After(k36, hero, Resting(1)).Read("hero.hp"), "20");
  EXPECT_EQ(
      After(k36, And(hero, R"("intrinsics": ["magic resistance"])"), Resting(1)).Read("hero.hp"),
      "40");
  EXPECT_EQ(After(k34, hero, Resting(1)).Read("hero.hp"), "60");
  EXPECT_EQ(After(k36, And(hero, R"("role": "valkyrie")"), Resting(1)).Read("hero.hp"), "60");
}

TEST(Artifacts, HalveAGasSporesBlastButNotASpheres) {
  const auto hp_after = [](std::string_view game, const std::string& species) {
    return After(game, R"("intrinsics": ["half physical damage"])",
                 R"({"hurt_monster": {"amount": 99}})",
                 R"("monster": {"species": ")" + species + R"("})")
        .Read("hero.hp");
  };
  EXPECT_EQ(hp_after(k36, "gas spore"), "48");
  EXPECT_EQ(hp_after(kXNetHack, "shocking sphere"), "36");
}

TEST(Artifacts, AnArmorBonusStaysWithItsBodyAndIsTakenFromTheNext) {
  const std::string hero = And(kControl, R"("worn": [{"artifact": "Snakeskin"}])");
  const Trial trial = After(kSlashThem, hero, Naming("jackal"));
  EXPECT_EQ(trial.Read("hero.slot.suit"), "dropped");
  EXPECT_EQ(trial.Read("hero.armor_class"), "9");
  EXPECT_EQ(trial.world.hero.ArmorBonusOf(SpeciesId::kNone), 2);
}

TEST(Artifacts, AWieldedOneProtectsAMonsterAndACarriedWeaponDoesNot) {
  const auto resists = [](const std::string& held) {
    return After(k36, "", R"({"polymorph_monster": {}})",
                 R"("monster": {"species": "hill orc", )" + held + "}")
        .WasRefused(Reason::kMagicResistance);
  };
  EXPECT_TRUE(resists(R"("wielded": {"artifact": "Magicbane"})"));
  EXPECT_FALSE(resists(R"("carried": [{"artifact": "Magicbane"}])"));
}

TEST(Artifacts, WormbiterStaysACrysknifeWhenDropped) {
  const auto dropped = [](const std::string& weapon) {
    const Trial trial =
        After(kSlashThem, And(kControl, R"("wielded": )" + weapon), Naming("jackal"));
    return trial.Name(trial.world.piles[0].items.at(0).type);
  };
  EXPECT_EQ(dropped(R"({"artifact": "Wormbiter"})"), "crysknife");
  EXPECT_EQ(dropped(R"({"name": "crysknife"})"), "worm tooth");
}

TEST(Rings, TakingOffOneOfTwoFreesShiftersButInThe50Family) {
  const std::string ring = "ring of protection from shape changers";
  const auto is_freed = [&](std::string_view game) {
    return After(game, Wearing(ring, ring), R"({"remove": {"slot": "ring"}})",
                 R"("monster": {"species": "chameleon"})")
        .world.monsters[0]
        .IsShifter();
  };
  for (const auto game : {k34, k36, kSlashEm, kSlashThem}) EXPECT_TRUE(is_freed(game)) << game;
  for (const auto game : {k50, kXNetHack}) EXPECT_FALSE(is_freed(game)) << game;
}

TEST(Rings, AWeldedWeaponBlocksOnlyItsOwnHand) {
  const auto is_blocked = [](const std::string& hand, const std::string& more) {
    const std::string hero =
        R"("wielded": {"name": "dagger", "buc": "cursed"}, "carried": [{"name": "ring of warning"}])";
    return After(k50, And(hero, more), R"({"wear": {"hand": ")" + hand + R"("}})")
        .WasRefused(Reason::kHandBlocked);
  };
  EXPECT_TRUE(is_blocked("right", ""));
  EXPECT_FALSE(is_blocked("left", ""));
  EXPECT_TRUE(is_blocked("left", R"("left_handed": true)"));
  EXPECT_FALSE(is_blocked("right", R"("left_handed": true)"));
}

TEST(OppositeHelm, TurnsANeutralHeroEitherWayInThe34Family) {
  const std::string scene = Scene(k34, Wearing("helm of opposite alignment"), "");
  EXPECT_THAT(ChanceThat(scene,
                         [](const Trial& trial) {
                           return PresentAlignment(trial.world) == Alignment::kLawful;
                         }),
              About(0.5));
}

TEST(OppositeHelm, ConfusesAsItGoesOnInThe50Family) {
  const std::string scene = Scene(k50, R"("worn": [{"name": "helm of brilliance", "id": 1}])",
                                  R"({"dip": {"item_id": 1}})");
  const auto chance = [&](bool confused) {
    return ChanceThat(scene, [&](const Trial& trial) {
      return trial.Had<AlignmentChanged>() &&
             trial.world.hero.Has(Affliction::kConfused) == confused;
    });
  };
  EXPECT_GT(chance(true), 0);
  EXPECT_EQ(chance(false), 0);
}

TEST(Landing, LosingAnAmuletOfFlyingBlindIsOneInSlashEm) {
  const auto lives = [](std::string_view game) {
    return After(
               game, And(Wearing("amulet of flying"), R"("afflictions": ["blind"])"),
               R"({"remove": {}})",
               R"("piles": [{"distance": 0, "items": [{"name": "corpse", "species": "cockatrice"}]}])")
        .Read("hero.alive");
  };
  EXPECT_EQ(lives(kSlashEm), "false");
  EXPECT_EQ(lives(k50), "true");
}

TEST(Hiding, GoesOnInThe50FamilyOnlyUnderRealCover) {
  const auto hides = [](int coins) {
    return After(k50, And(kControl, As("garter snake"), R"("hiding": true)"), Naming("cave spider"),
                 absl::StrCat(
                     R"("piles": [{"distance": 0, "items": [{"name": "gold piece", "quantity": )",
                     coins, "}]}]"))
        .world.hero.hiding;
  };
  EXPECT_TRUE(hides(10));
  EXPECT_FALSE(hides(9));
}

TEST(RestfulSleep, HoldsBackPolymorphitisIn36) {
  const std::string hero = And(
      Wearing("amulet of restful sleep"),
      R"("countdowns": [{"affliction": "drowsy", "turns_left": 1}], "due_change": "polymorph", "intrinsics": ["polymorphitis"])");
  EXPECT_FALSE(After(k36, hero, Resting(20)).Had<SourceActed>());
  EXPECT_TRUE(After(k36, hero, Resting(21)).Had<SourceActed>());
  EXPECT_TRUE(After(k36, And(hero, R"("role": "monk")"), Resting(1)).Had<SourceActed>());
}

TEST(Nausea, ConfusesStunsAndEndsInVomiting) {
  const std::string hero = R"("afflictions": ["nauseous", "food poisoning"])";
  EXPECT_TRUE(After(kXNetHack, hero, Resting(5)).world.hero.Has(Affliction::kConfused));
  EXPECT_TRUE(After(kXNetHack, hero, Resting(8)).world.hero.Has(Affliction::kStunned));
  const Trial vomited = After(kXNetHack, hero, Resting(14));
  EXPECT_EQ(vomited.Read("hero.nutrition"), "880");
  EXPECT_EQ(vomited.Read("hero.sick"), "false");
  EXPECT_EQ(After(kXNetHack, And(hero, As("pony")), Resting(14)).Read("hero.sick"), "true");
}

TEST(Amulet, WearsAwayPoisonResistanceInXNetHack) {
  const std::string hero = R"("intrinsics": ["poison resistance"], "had_amulet": true)";
  EXPECT_THAT(OddsOf(Scene(kXNetHack, hero, Resting(1)), "hero.intrinsic.poison resistance"),
              Are({{"false", 0.02}, {"true", 0.98}}));
  EXPECT_THAT(OddsOf(Scene(k50, hero, Resting(1)), "hero.intrinsic.poison resistance"),
              Are({{"true", 1}}));
}

TEST(Weight, GoldInABagWeighsSomethingInThe50Family) {
  const std::string hero = R"("carried": [{"name": "sack", "contents": [{"name": "gold piece"}]}])";
  EXPECT_EQ(PackWeight(After(k36, hero, "").world), 15);
  EXPECT_EQ(PackWeight(After(k50, hero, "").world), 16);
}

TEST(Sins, OfAMurderLowerTheCapAtOnce) {
  const Trial trial =
      After(kSlashThem, R"("alignment": "lawful")", R"({"hurt_monster": {"amount": 99}})",
            R"("monster": {"species": "watchman", "peaceful": true})");
  EXPECT_EQ(trial.world.hero.sins, 5);
}

}  // namespace
}  // namespace polyrules
