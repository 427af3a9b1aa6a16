// Grading the player's own layout.

#include <algorithm>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "testing/plans.h"

namespace polyrules::api {
namespace {

using plans::Ask;
using testing::HasSubstr;

constexpr char kPack[] =
    "a - 12 uncursed scrolls of light\nb - a blessed unicorn horn\nc - a blessed unicorn horn\n"
    "d - an uncursed magic lamp\ne - an uncursed scroll of taming\nf - a dagger (weapon in hand)\n"
    "g - a blessed unicorn horn";

absl::StatusOr<v1::PlanResponse> Grade(const std::string& layout) {
  return Ask(R"("charges": 1, "golem_price": 0, "wants": ["scroll of taming", "magic marker=10"],
                "layout": ")" +
                 layout + "\"",
             kPack);
}

v1::LayoutFaultKind GravestFault(const std::string& layout) {
  const v1::PlanResponse plan = Grade(layout).value();
  EXPECT_GT(plan.regret(), 0) << layout;
  if (plan.review().faults().empty()) return v1::LAYOUT_FAULT_KIND_UNSPECIFIED;
  EXPECT_EQ(plan.regret_reason(), plan.review().faults(0).reason());
  return plan.review().faults(0).kind();
}

TEST(PlanReview, ThePlansOwnLayoutHasNoRegret) {
  std::string layout;
  const v1::PlanResponse plan = Grade("a").value();
  for (const v1::PlannedPile& pile : plan.piles()) {
    for (const v1::Portion& portion : pile.portions())
      layout += std::to_string(portion.units()) + portion.letter() + " ";
    layout += ";";
  }
  const v1::PlanResponse graded = Grade(layout).value();
  EXPECT_TRUE(graded.has_regret());
  EXPECT_EQ(graded.regret(), 0);
  EXPECT_EQ(graded.regret_reason(), "it is as good as the plan");
}

TEST(PlanReview, NamesTheGravestFault) {
  EXPECT_EQ(GravestFault("4a c d; 4a g; 4a"), v1::LAYOUT_FAULT_KIND_TREASURE);
  EXPECT_EQ(GravestFault("4a c; 4a g; 4a e"), v1::LAYOUT_FAULT_KIND_WORTH_MORE);
  EXPECT_EQ(GravestFault("4a; 4a; 4a"), v1::LAYOUT_FAULT_KIND_LEFT_OUT);
  EXPECT_EQ(GravestFault("a; c; g"), v1::LAYOUT_FAULT_KIND_PORTION_SIZE);
  EXPECT_EQ(GravestFault("4a; 4a; 4a;;;; cg"), v1::LAYOUT_FAULT_KIND_REACH);
  EXPECT_EQ(GravestFault("4a 4a 4a c g"), v1::LAYOUT_FAULT_KIND_GOLEMS);
}

TEST(PlanReview, RegretIsTheDifferenceOfTheExactOdds) {
  const std::string horns =
      "a - a blessed unicorn horn\nb - a blessed unicorn horn\nc - a cursed unicorn horn";
  const v1::PlanResponse plan =
      Ask(R"("charges": 1, "wants": ["1 magic marker"], "layout": "a; c")", horns).value();
  v1::OddsRequest odds;
  odds.mutable_scenario()->add_piles()->add_items()->set_text("a blessed unicorn horn");
  odds.mutable_scenario()->add_piles()->add_items()->set_text("a cursed unicorn horn");
  odds.mutable_scenario()->add_actions()->mutable_zap_piles();
  odds.add_goals()->set_text("magic marker");
  EXPECT_NEAR(plan.regret(), plan.expected_value() - Odds(odds)->tallies(0).values(1).expected(),
              1e-12);
  EXPECT_FALSE(plan.review().has_regret_interval());
}

// The seeds, of twenty, whose interval of the regret holds the mean of all.
int SeedsThatCover(const std::string& request, const std::string& pack) {
  constexpr int kSeeds = 20;
  std::vector<v1::Interval> intervals;
  double mean = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const v1::PlanResponse plan =
        Ask(request + R"(, "trials": 1000, "seed": )" + std::to_string(seed), pack).value();
    mean += plan.regret() / kSeeds;
    intervals.push_back(plan.review().regret_interval());
  }
  return static_cast<int>(std::ranges::count_if(
      intervals, [&](const v1::Interval& one) { return one.low() <= mean && mean <= one.high(); }));
}

TEST(PlanReview, TheIntervalOfRegretAllowsForFightsAndTreasures) {
  EXPECT_GE(SeedsThatCover(R"("charges": 4, "golem_price": 200, "layout": "4a 4a 4a b c g",
                              "wants": ["scroll of taming", "magic marker=10"])",
                           kPack),
            16);
  EXPECT_GE(SeedsThatCover(R"("charges": 1, "wants": ["1 magic marker"], "layout": "a; b")",
                           "a - a blessed unicorn horn\nb - an uncursed magic lamp"),
            16);
}

TEST(PlanReview, StacksMergeOnlyIfJoined) {
  const auto grade = [](const std::string& layout) {
    return Ask(R"("charges": 1, "wants": ["scroll of taming"], "layout": ")" + layout + "\"",
               "a - 3 uncursed scrolls of light\nb - 3 uncursed scrolls of light")
        ->regret();
  };
  // Six in one stack shudder twice as often.
  EXPECT_GT(grade("a+b"), 5 * grade("a b"));
}

TEST(PlanReview, RefusesToLayTheWand) {
  EXPECT_THAT(Ask(R"("wants": ["wand of death"], "layout": "a w")",
                  "a - a wand of light\nw - a wand of polymorph (0:3)")
                  .status()
                  .message(),
              HasSubstr("lays the wand"));
}

TEST(PlanReview, RefusesWhatCannotBeLaid) {
  const auto error = [](const std::string& layout) {
    return std::string(Grade(layout).status().message());
  };
  EXPECT_THAT(error("a z"), HasSubstr("layout: no item has the letter \"z\""));
  EXPECT_THAT(error("a; a"), HasSubstr("more of \"a\" than there is"));
  EXPECT_THAT(error("13a"), HasSubstr("more of \"a\" than there is"));
  EXPECT_THAT(error("f"), HasSubstr("worn or wielded"));
  EXPECT_THAT(error("4 a"), HasSubstr("right after the number"));
  EXPECT_THAT(error(" ; "), HasSubstr("lays nothing"));
  EXPECT_THAT(error(";;;;;;;;;;;;;a"), HasSubstr("13 squares"));
}

}  // namespace
}  // namespace polyrules::api
