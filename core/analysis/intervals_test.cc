#include "core/analysis/intervals.h"

#include <random>
#include <vector>

#include "gtest/gtest.h"

namespace polyrules {
namespace {

TEST(WilsonInterval, MatchesKnownValues) {
  EXPECT_NEAR(WilsonInterval(50, 100).low, 0.4038, 1e-4);
  EXPECT_NEAR(WilsonInterval(50, 100).high, 0.5962, 1e-4);
  EXPECT_NEAR(WilsonInterval(0, 10).high, 0.2775, 1e-4);
  EXPECT_DOUBLE_EQ(WilsonInterval(10, 10).high, 1);
}

TEST(BatchMeansInterval, IsStudentsForEqualBatches) {
  const std::vector<uint64_t> counts = {10, 20, 30, 40, 50};
  const std::vector<uint64_t> trials(5, 10);
  // The mean is 3 with a standard error of 0.7071, and t is 2.776 for four degrees of freedom.
  EXPECT_NEAR(BatchMeansInterval(counts, trials).value_or(Interval{}).high, 4.963, 0.01);
  EXPECT_FALSE(BatchMeansInterval(std::span(counts).first(2), std::span(trials).first(2)));
}

TEST(BatchMeansInterval, CoversTheMeanWhenStacksShareAFate) {
  constexpr uint64_t kTrials = 4000;
  constexpr int kRuns = 1000;
  std::mt19937 random(1);
  int covered = 0;
  for (int run = 0; run < kRuns; ++run) {
    std::vector<uint64_t> counts;
    const std::vector<uint64_t> trials = BatchSizes(kTrials);
    for (const uint64_t size : trials) {
      counts.push_back(0);
      // A quarter of trials leave 8 stacks, and the rest none.
      for (uint64_t i = 0; i < size; ++i) counts.back() += random() % 4 == 0 ? 8 : 0;
    }
    const Interval interval = BatchMeansInterval(counts, trials).value_or(Interval{});
    if (interval.low <= 2 && 2 <= interval.high) ++covered;
  }
  EXPECT_NEAR(covered, 0.95 * kRuns, 25);
}

}  // namespace
}  // namespace polyrules
