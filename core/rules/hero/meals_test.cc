// Meals, where no observed case isolates the rule.

#include <string>

#include "testing/heroes.h"

namespace polyrules {
namespace {

std::string Corpse(const std::string& species) {
  return R"({"eat": {"corpse": ")" + species + R"("}})";
}

std::string Packing(const std::string& item) { return R"("carried": [{)" + item + "}]"; }

constexpr const char* kEatFirst = R"({"eat": {}})";

TEST(Meals, ACockatriceStonesAndALizardCures) {
  EXPECT_THAT(OddsOf(Scene(k36, "", Corpse("lizard")), "hero.alive"), Are({{"true", 1}}));
  EXPECT_EQ(After(k36, "", Corpse("cockatrice")).Read("hero.alive"), "false");
  EXPECT_EQ(After(kSlashThem, "", Corpse("cockatrice")).Read("hero.stoning"), "7");
  EXPECT_EQ(After(k50, R"("afflictions": ["stoning"])", Corpse("lizard")).Read("hero.stoning"),
            "none");
}

TEST(Meals, ACursedRingIsRottenButNotInXNetHack) {
  const auto confuses = [](std::string_view game) {
    const std::string hero =
        And(As("xorn"), Packing(R"("name": "ring of searching", "buc": "cursed")"));
    return ChanceThat(
        Scene(game, hero, kEatFirst,
              R"("shuffled_materials": [{"name": "ring of searching", "material": "iron"}])"),
        [](const Trial& trial) { return trial.world.hero.Has(Affliction::kConfused); });
  };
  EXPECT_THAT(confuses(k36), About(0.25));
  EXPECT_EQ(confuses(kXNetHack), 0);
}

TEST(Meals, ASilverRingIsTouchedFirstInThe50Family) {
  const std::string hero = And(kWerewolf, As("xorn"), Packing(R"("name": "ring of searching")"));
  const std::string silver =
      R"("shuffled_materials": [{"name": "ring of searching", "material": "silver"}])";
  EXPECT_TRUE(After(k50, hero, kEatFirst, silver).WasRefused(Reason::kCannotHold));
  EXPECT_TRUE(After(k36, hero, kEatFirst, silver).world.hero.pack.empty());
}

TEST(Meals, AnIncantifierDrainsJewelleryForEnergy) {
  const std::string hero = R"("race": "incantifier", "max_energy": 900, "energy": 200)";
  EXPECT_EQ(After(kSlashThem, And(hero, Packing(R"("name": "amulet of ESP")")), kEatFirst)
                .Read("hero.energy"),
            "250");
  EXPECT_TRUE(After(kSlashThem,
                    And(hero, Packing(R"("name": "ring of protection", "enchantment": -1)")),
                    kEatFirst)
                  .WasRefused(Reason::kNotEdible));
}

TEST(Meals, KinMovesTheRecordOfThoseWhoMayEatItInSlashEm) {
  const auto record = [](const std::string& hero, const std::string& meal) {
    return After(kSlashEm, And(hero, R"("alignment_record": 5, "alignment": "lawful")"),
                 Corpse(meal))
        .Read("hero.alignment_record");
  };
  EXPECT_EQ(record(R"("role": "caveman")", "human"), "6");
  EXPECT_EQ(record(R"("race": "orc")", "hill orc"), "4");
}

TEST(Meals, ShameASatiatedPaladin) {
  EXPECT_EQ(After(kSlashThem, R"("role": "paladin", "nutrition": 1500)", Corpse("jackal"))
                .Read("hero.alignment_record"),
            "7");
  EXPECT_EQ(
      After(kSlashThem, R"("role": "paladin")", Corpse("jackal")).Read("hero.alignment_record"),
      "10");
}

TEST(Meals, AKoalaEatsOnlyEucalyptus) {
  EXPECT_TRUE(After(kSlashEm, As("koala"), Corpse("lichen")).WasRefused(Reason::kNotEdible));
  EXPECT_TRUE(After(kSlashEm, And(As("koala"), Packing(R"("name": "eucalyptus leaf")")), kEatFirst)
                  .world.hero.pack.empty());
}

TEST(Meals, JellyMakesAKillerBeeAQueenInThe50Family) {
  const std::string hero =
      And(As("killer bee"), R"("gender": "female")", Packing(R"("name": "lump of royal jelly")"));
  EXPECT_EQ(After(k50, And(hero, R"("intrinsics": ["levitation"])"), kEatFirst).Read("hero.form"),
            "queen bee");
  EXPECT_EQ(After(k36, And(hero, R"("intrinsics": ["levitation"])"), kEatFirst).Read("hero.form"),
            "killer bee");
}

TEST(Meals, TheAmuletRotsThemMoreOftenInXNetHack) {
  const std::string scene = Scene(kXNetHack, R"("had_amulet": true)", Corpse("jackal"));
  EXPECT_THAT(
      ChanceThat(scene,
                 [](const Trial& trial) { return trial.world.hero.Has(Affliction::kConfused); }),
      About(13.0 / 49 / 4));
}

}  // namespace
}  // namespace polyrules
