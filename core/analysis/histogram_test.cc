#include "core/analysis/histogram.h"

#include <map>
#include <random>

#include "gtest/gtest.h"

namespace polyrules {
namespace {

TEST(Histogram, MergesAsAMapDoesWhateverTheRanges) {
  std::mt19937 random(1);
  Histogram total;
  std::map<int64_t, uint64_t> expected;
  for (const int64_t most : {3, 128, 40, 2048, 127, 5000, 0, 600}) {
    Histogram part;
    const auto add = [&](int64_t value) {
      const uint64_t count = 1 + random() % 3;
      part.Add(value, count);
      expected[value] += count;
    };
    for (int i = 0; i < 50; ++i) add(std::uniform_int_distribution<int64_t>(-2, most)(random));
    add(most);
    add(kNoValue);
    total.Merge(part);
    const std::vector<std::pair<int64_t, uint64_t>> bins(expected.begin(), expected.end());
    EXPECT_EQ(total.Bins(), bins);
    EXPECT_EQ(total.CountOf(most), expected[most]);
    EXPECT_EQ(part.CountOf(most + 1), 0);
  }
}

}  // namespace
}  // namespace polyrules
