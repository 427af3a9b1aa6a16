#include "core/analysis/simulate.h"

#include <atomic>
#include <cmath>
#include <numeric>
#include <string>

#include "gmock/gmock.h"
#include "hwy/targets.h"
#include "testing/heroes.h"
#include "testing/scenarios.h"
#include "testing/statistics.h"
#include "testing/zaps.h"

namespace polyrules {
namespace {

class BothEngines : public ::testing::TestWithParam<Engine> {
 protected:
  static std::vector<Scenario> Scenarios() {
    return {Given(MixedPiles()),
            Given(MixedPiles("slashem", 3)),
            Given(MixedPiles("nethack-5.0", 1, 12, 2)),
            Given(Spills()),
            Given(Zaps(1, kUntidyPiles)),
            Given(Zaps(2, And(R"("hero": {"luck_range": {}})", kUntidyPiles)))};
  }
};
INSTANTIATE_TEST_SUITE_P(Simulate, BothEngines, ::testing::Values(Engine::kScalar, Engine::kBatch));

TEST_P(BothEngines, CountTheSameOnAnyThreadsAndSimdTarget) {
  for (const Scenario& scenario : Scenarios()) {
    Simulation simulation = OfPiles(GetParam(), GetParam() == Engine::kBatch ? 30'000 : 3000);
    const std::vector<Counts> expected = Count(scenario, simulation);
    simulation.threads = 2;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(Count(scenario, simulation), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    ++simulation.seed;
    EXPECT_NE(Count(scenario, simulation), expected);
  }
}

TEST_P(BothEngines, AddUpWhenSplitAnywhere) {
  for (const Scenario& scenario : Scenarios()) {
    Simulation simulation = OfPiles(GetParam(), 3000);
    simulation.first_trial = (uint64_t{1} << 32) - 1500;
    const std::vector<Counts> whole = Count(scenario, simulation);
    std::vector<Counts> sum(whole.size());
    for (const uint64_t trials : {1, 37, 1462, 1, 1499}) {
      simulation.trials = trials;
      const std::vector<Counts> part = Count(scenario, simulation);
      for (size_t i = 0; i < sum.size(); ++i) {
        for (const auto& [value, count] : part[i]) sum[i][value] += count;
      }
      simulation.first_trial += trials;
    }
    EXPECT_EQ(sum, whole);
  }
}

TEST_P(BothEngines, StopWhenInterrupted) {
  std::atomic<int> questions = 0;
  Simulation simulation = OfPiles(GetParam(), 1'000'000'000'000);
  simulation.threads = 2;
  simulation.interrupt = [&] { return ++questions > 20; };
  EXPECT_EQ(Simulate(Given(MixedPiles()), simulation).status().code(),
            absl::StatusCode::kCancelled);
}

TEST_P(BothEngines, TurnBooksBlankAfterEnoughZaps) {
  const Scenario scenario =
      Given(Zaps(6, R"("piles": [{"items": [{"name": "spellbook of light"}]}])"));
  const Counts names = Count(
      scenario, {.tallies = Named({"items.name"}), .trials = 200'000, .engine = GetParam()})[0];
  EXPECT_NEAR(
      static_cast<double>(names.at(Index(scenario.start.ruleset->known_objects.blank_book))) /
          200'000,
      0.154, 0.004);
}

TEST(Sampler, PlaysTheSameTrialsWhateverIsTallied) {
  for (const std::string_view game : RulesetNames()) {
    const Scenario scenario = Given(MixedPiles(game, 3));
    Simulation simulation = OfPiles(Engine::kScalar, 300);
    const std::vector<Counts> without_details = Count(scenario, simulation);
    simulation.tallies.push_back(FindTally("items.charges"));
    std::vector<Counts> with_details = Count(scenario, simulation);
    EXPECT_GT(with_details.back().size(), 20) << game;
    with_details.pop_back();
    EXPECT_EQ(without_details, with_details) << game;

    // With events the rules take other paths, which must roll the same.
    Counts units;
    for (uint64_t trial = 0; trial < simulation.trials; ++trial) {
      Dice dice(simulation.seed, trial);
      const Trial played = PlayWith(scenario, dice);
      ++units[ValueOfTrial(*FindTally("units"), {played.start, played.world})];
    }
    EXPECT_EQ(units, without_details[1]) << game;
  }
}

}  // namespace

}  // namespace polyrules
