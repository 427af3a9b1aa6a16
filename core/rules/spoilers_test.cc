#include <string>

#include "testing/piles.h"
// Things that the spoilers say make no difference, and that so have no rule of their own.

namespace polyrules {
namespace {

constexpr const char* kFatalBlow = R"({"hurt_hero": {"amount": 100}})";

TEST(Spoilers, ProtectionFromShapeChangersDoesNotStopTheHeroChanging) {
  const std::string hero = And(kControl, Wearing("ring of protection from shape changers"));
  EXPECT_EQ(After(k36, hero, Naming("xorn")).Read("hero.form"), "xorn");
}

TEST(Spoilers, AMimicOrABlockedTrapLeavesTheTimerAlone) {
  const std::string troll =
      And(As("troll", Field("turns_left", 7)), Wearing("amulet of unchanging"));
  for (const std::string& action : {Do("eat", Field("corpse", "small mimic")), From("trap")}) {
    for (const std::string& hero : {troll, As("gray dragon", Field("turns_left", 7))})
      EXPECT_EQ(After(k36, hero, action).Read("hero.turns_left"), "7") << hero << action;
  }
}

TEST(Spoilers, AFormComesAndGoesWithoutCostingNutritionOrAnAmuletOfLifeSaving) {
  const Trial trial =
      After(k36, And(kControl, Wearing("amulet of life saving")), And(Naming("newt"), kFatalBlow));
  EXPECT_TRUE(trial.Had<FormEnded>());
  EXPECT_EQ(trial.Read("hero.nutrition"), "900");
  EXPECT_EQ(trial.Read("hero.slot.amulet"), "worn");
}

TEST(Spoilers, IntrinsicsOutlastAFormButTheFormsOwnPowersDoNot) {
  const std::string hero = And(As("xorn"), List("carried", Stack("ring of regeneration")));
  const std::string edible =
      List("shuffled_materials", Stack("ring of regeneration", Field("material", "iron")));
  const Trial trial = PlayScript(Scene(k36, hero, And(Do("eat"), kFatalBlow), edible), "y");
  EXPECT_TRUE(trial.start.hero.Has(Power::kStoningResistance));
  EXPECT_FALSE(trial.world.hero.Has(Power::kStoningResistance));
  EXPECT_TRUE(trial.world.hero.Has(Power::kRegeneration));
}

}  // namespace
}  // namespace polyrules
