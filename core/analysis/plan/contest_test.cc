
#include <cmath>

#include "gtest/gtest.h"
#include "testing/polypilers.h"

namespace polyrules {
namespace {

TEST(Planner, AchievesWhatItPredictsAndNeverLosesToTheSpoilers) {
  const std::vector<SampleInventory> inventories = SampleInventories();
  ASSERT_GE(inventories.size(), 10);
  for (const SampleInventory& inventory : inventories) {
    SCOPED_TRACE(inventory.name);
    const Contest contest = HoldContest(inventory.request, 5000);
    const Estimate planner = contest.planner;
    EXPECT_NEAR(planner.mean, contest.predicted.mean,
                4 * std::hypot(planner.error, contest.predicted.error));
    EXPECT_GT(planner.mean,
              contest.spoiler.mean - 3 * std::hypot(planner.error, contest.spoiler.error));
    EXPECT_LT(planner.mean, contest.upper_bound + 4 * planner.error);
  }
}

}  // namespace

}  // namespace polyrules
