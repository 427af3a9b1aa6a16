// The order of a god's help, and the clauses that no observed case isolates.

#include <string>

#include "testing/heroes.h"

namespace polyrules {
namespace {

constexpr const char* kPrayOnce = R"({"pray": {}})";

std::string CursedWorn(const std::string& name) {
  return R"({"name": ")" + name + R"(", "buc": "cursed"})";
}

std::string StillCursed(const Trial& trial) {
  std::string names;
  for (const Item& item : trial.world.hero.pack) {
    if (item.IsCursed()) names = And(names, trial.Name(item.type));
  }
  return names;
}

TEST(Prayer, WithBadLuckOrABadRecordFixesNothing) {
  for (const char* const standing : {R"("luck": -10)", R"("alignment_record": -1)",
                                     R"("carried": [{"name": "luckstone", "buc": "cursed"}])"}) {
    const Trial trial = After(k36, And(standing, As("jackal")), kPrayOnce);
    EXPECT_TRUE(trial.WasRefused(Reason::kGodIsAngry)) << standing;
    EXPECT_EQ(trial.Read("hero.form"), "jackal");
  }
}

TEST(Prayer, FixesOneMinorTroubleTheWorstFirst) {
  const auto after = [](std::string_view game, const std::string& worn) {
    return StillCursed(After(game, R"("luck": 3, "worn": [)" + worn + "]", kPrayOnce));
  };
  EXPECT_EQ(after(k36, And(CursedWorn("leather gloves"), CursedWorn("fumble boots"))),
            "leather gloves");
  EXPECT_EQ(after(k36, And(CursedWorn("ring of warning"), CursedWorn("ring of hunger"))),
            "ring of warning");
  const std::string helm_and_boots =
      And(CursedWorn("helm of opposite alignment"), CursedWorn("low boots"));
  EXPECT_EQ(after(k36, helm_and_boots), "helm of opposite alignment");
  EXPECT_EQ(after(k34, helm_and_boots), "low boots");
}

TEST(Prayer, AtLuck0NeverReachesAMinorTrouble) {
  EXPECT_THAT(OddsOf(Scene(k36, R"("nutrition": 100)", kPrayOnce), "hero.nutrition"),
              Are({{"100", 1}}));
}

TEST(Prayer, UncursesWhatHoldsLevitationOn) {
  const std::string worn = And(R"({"name": "ring of levitation"})", CursedWorn("leather gloves"),
                               CursedWorn("low boots"));
  EXPECT_EQ(StillCursed(After(k36, R"("worn": [)" + worn + "]", kPrayOnce)), "low boots");
}

TEST(Prayer, CountsTheFoodOfAnXNetHackHeroWhoHasEaten) {
  const std::string hero = R"("nutrition": 10, "carried": [{"name": "food ration"}])";
  EXPECT_EQ(After(kXNetHack, hero, kPrayOnce).Read("hero.nutrition"), "900");
  EXPECT_EQ(After(kXNetHack, And(hero, R"("has_eaten": true)"), kPrayOnce).Read("hero.nutrition"),
            "10");
}

TEST(Prayer, RebukesAGhoulByRace) {
  const std::string scene =
      Scene(kSlashThem, R"("race": "ghoul", "alignment": "lawful")", kPrayOnce);
  EXPECT_THAT(
      ChanceThat(scene, [](const Trial& trial) { return trial.world.hero.natural.hp < 60; }),
      About(0.5));
}

}  // namespace
}  // namespace polyrules
