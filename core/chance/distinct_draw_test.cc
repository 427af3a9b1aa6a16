#include "core/chance/distinct_draw.h"

#include <cmath>
#include <map>
#include <random>
#include <set>

#include "core/chance/dice.h"
#include "gmock/gmock.h"

namespace polyrules {
namespace {

using Draws = std::vector<DistinctDraw::Options>;

// The chance of each choice of options, by trying them all.
std::map<std::vector<int>, double> ByBruteForce(const Draws& draws) {
  std::map<std::vector<int>, double> chances;
  double total = 0;
  for (std::vector<int> options(draws.size()); options.back() < std::ssize(draws.back());) {
    std::set<int> values;
    double weight = 1;
    for (size_t i = 0; i < draws.size(); ++i) {
      values.insert(draws[i][options[i]].value);
      weight *= draws[i][options[i]].weight;
    }
    total += chances[options] = values.size() == draws.size() ? weight : 0;
    for (size_t i = 0; ++options[i] == std::ssize(draws[i]) && i + 1 < draws.size(); ++i)
      options[i] = 0;
  }
  for (auto& [options, chance] : chances) chance /= total;
  return chances;
}

double Prior(const DistinctDraw::Options& options, int option) {
  double total = 0;
  for (const DistinctDraw::Option& other : options) total += other.weight;
  return options[option].weight / total;
}

Draws RandomDraws(std::mt19937& random) {
  Draws draws;
  while (draws.size() < 4) {
    DistinctDraw::Options options;
    for (int value = 0; value < 6; ++value) {
      if (random() % 3 != 0) options.push_back({7 * value, 1 + static_cast<int>(random() % 9)});
    }
    if (options.size() >= 4)
      draws.insert(draws.end(), draws.size() < 3 ? 1 + random() % 2 : 1, options);
  }
  return draws;
}

TEST(DistinctDraw, GivesExactChancesForSomeOfTheDraws) {
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    const Draws draws = RandomDraws(random);
    const DistinctDraw draw = DistinctDraw::Of(draws).value_or(DistinctDraw());
    // The first draw's options are told apart by whether they are odd, and the third's by thirds.
    DistinctDraw::Classes classes(draws.size());
    for (int option = 0; option < std::ssize(draws[0]); ++option) classes[0].push_back(option % 2);
    for (int option = 0; option < std::ssize(draws[2]); ++option) classes[2].push_back(option % 3);
    std::vector<double> pairs(6);
    std::map<int, double> lasts;
    for (const auto& [options, chance] : ByBruteForce(draws)) {
      pairs[options[0] % 2 + 2 * (options[2] % 3)] += chance;
      lasts[options[3]] += chance;
    }
    EXPECT_THAT(draw.JointChances(classes),
                ::testing::Pointwise(::testing::DoubleNear(1e-14), pairs));
    for (const auto& [option, chance] : lasts)
      EXPECT_NEAR(Prior(draws[3], option) * draw.Correction(3, option), chance, 1e-14);
  }
}

TEST(DistinctDraw, SamplesTheSameChances) {
  constexpr int kTrials = 50'000;
  std::mt19937 random(2);
  const Draws draws = RandomDraws(random);
  const DistinctDraw draw = DistinctDraw::Of(draws).value_or(DistinctDraw());
  std::map<std::vector<int>, int> counts;
  for (int trial = 0; trial < kTrials; ++trial) {
    Dice dice(1, trial);
    std::vector<int> options(draws.size(), -1);
    draw.Sample(dice, [&](size_t which, int option) { options[which] = option; });
    ++counts[options];
  }
  int seen = 0;
  for (const auto& [options, chance] : ByBruteForce(draws)) {
    EXPECT_NEAR(counts[options], kTrials * chance, 5 * std::sqrt(kTrials * chance));
    seen += counts[options];
  }
  EXPECT_EQ(seen, kTrials);
}

TEST(DistinctDraw, KnowsWhenTheValuesCannotGoRound) {
  const DistinctDraw::Options two = {{1, 1}, {2, 1}};
  const auto is_possible = [](const Draws& draws) {
    return DistinctDraw::Of(draws).value_or(DistinctDraw()).is_possible();
  };
  EXPECT_TRUE(is_possible({two, two}));
  EXPECT_FALSE(is_possible({two, two, two}));
  EXPECT_FALSE(is_possible({two, two, two, {{3, 1}, {4, 1}}}));
}

}  // namespace
}  // namespace polyrules
