#include <cmath>

#include "gtest/gtest.h"
#include "testing/polypilers.h"

namespace polyrules {
namespace {

class Identifying : public testing::TestWithParam<std::string> {};

TEST_P(Identifying, ThePlanAchievesWhatItPredictsAndNeverLosesToASimplePolicy) {
  constexpr double kWidestGap = 0.15;
  std::vector<SampleInventory> inventories = SampleInventories();
  ASSERT_GE(inventories.size(), 10);
  for (SampleInventory& inventory : inventories) {
    SCOPED_TRACE(inventory.name);
    inventory.request.set_identify(GetParam());
    const Contest contest = HoldContest(inventory.request, 4000);
    const Estimate planner = contest.planner;
    EXPECT_NEAR(planner.mean, contest.predicted.mean,
                4 * std::hypot(planner.error, contest.predicted.error));
    EXPECT_GT(planner.mean,
              contest.simple.mean - 3 * std::hypot(planner.error, contest.simple.error));
    EXPECT_LT(planner.mean, contest.upper_bound + 4 * planner.error);
    if (GetParam() != "all") continue;
    EXPECT_GE(contest.predicted.mean, (1 - kWidestGap) * contest.upper_bound);
  }
}

INSTANTIATE_TEST_SUITE_P(Contest, Identifying, testing::Values("all", "3", "none"));

}  // namespace
}  // namespace polyrules
