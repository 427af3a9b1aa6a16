#include "absl/strings/str_cat.h"
#include "core/catalog/ruleset.h"
#include "gmock/gmock.h"
#include "testing/messages.h"
#include "testing/plans.h"

namespace polyrules::api {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

absl::StatusOr<v1::FodderResponse> Rank(const std::string& fields) {
  return Fodder(Parsed<v1::FodderRequest>("{" + fields + "}"));
}

TEST(Fodder, RanksMagicalToolsFirstForAMarkerInEveryGame) {
  for (const std::string_view game : RulesetNames()) {
    SCOPED_TRACE(game);
    const v1::FodderResponse fodder =
        Rank(R"("want": "magic marker", "charges": 1, "chance": 0.1, "scenario": {"ruleset": ")" +
             std::string(game) + "\"}")
            .value();
    const v1::FodderRow& best = fodder.rows(0);
    EXPECT_EQ(best.names(0), "unicorn horn");
    EXPECT_EQ(best.buc(), v1::BUC_BLESSED);
    EXPECT_THAT(best.names(), Not(Contains("bag of holding")));
    v1::OddsRequest odds;
    odds.mutable_scenario()->set_ruleset(std::string(game));
    odds.mutable_scenario()->add_piles()->add_items()->set_text("a blessed unicorn horn");
    odds.mutable_scenario()->add_actions()->mutable_zap_piles();
    odds.add_goals()->set_text("magic marker");
    EXPECT_NEAR(best.chance_each(), Odds(odds)->tallies(0).values(1).expected(), 1e-12);
  }
}

TEST(Fodder, SoManyGiveTheChanceUnderThePlan) {
  for (const auto& [want, line] :
       {std::pair("1 magic marker", " blessed unicorn horns"),
        std::pair("1 scroll of genocide", " blessed scrolls of light")}) {
    const uint64_t needed =
        Rank(absl::StrCat(R"("charges": 5, "chance": 0.8, "want": ")", want, "\""))
            ->rows(0)
            .needed();
    const v1::PlanResponse plan =
        plans::Ask(absl::StrCat(R"("charges": 5, "identify": "all", "trials": 10000, "wants": [")",
                                want, "\"]"),
                   absl::StrCat(needed, line))
            .value();
    EXPECT_NEAR(plan.expected_value(), 0.81, 0.02) << want;
  }
}

TEST(Fodder, TwoTakeMoreThanOne) {
  EXPECT_GT(Rank(R"("want": "2 rings of conflict")")->rows(0).needed(),
            1.5 * Rank(R"("want": "ring of conflict")")->rows(0).needed());
}

TEST(Fodder, SaysWhatEnchantmentItMustHave) {
  EXPECT_EQ(Rank(R"("want": "+3 speed boots")")->rows(0).enchantment(), 3);
  EXPECT_EQ(Rank(R"("want": "speed boots")")->rows(0).enchantment(), 0);
}

TEST(Fodder, ListsNeitherHolyWaterNorLoadstones) {
  int waters = 0;
  const v1::FodderResponse potions = Rank(R"("want": "potion of gain level")").value();
  for (const v1::FodderRow& row : potions.rows()) {
    if (std::ranges::count(row.names(), "potion of water") == 0) continue;
    ++waters;
    EXPECT_EQ(row.buc(), v1::BUC_UNCURSED);
  }
  EXPECT_EQ(waters, 1);
  EXPECT_THAT(Rank(R"("want": "luckstone")")->rows(0).names(), testing::ElementsAre("touchstone"));
}

TEST(Fodder, SaysWhatIsWrong) {
  EXPECT_THAT(Rank(R"("want": "scroll")")->why_not(), HasSubstr("keeps its class"));
  EXPECT_EQ(Rank(R"("want": "wand of wishing")")->why_not(), "polymorph never makes this");
  EXPECT_THAT(Rank("").status().message(), HasSubstr("want: is missing"));
  EXPECT_THAT(Rank(R"("want": "magic marker", "chance": 90)").status().message(),
              HasSubstr("chance: 90 is not above 0 and below 1"));
  EXPECT_THAT(Rank(R"("want": "magic marker", "charges": 0)").status().message(),
              HasSubstr("charges: must be at least 1"));
}

}  // namespace
}  // namespace polyrules::api
