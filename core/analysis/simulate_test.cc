#include "core/analysis/simulate.h"

#include <atomic>
#include <cmath>
#include <numeric>
#include <string>

#include "core/analysis/batch/alias.h"
#include "core/analysis/batch/outcome_tables.h"
#include "gmock/gmock.h"
#include "hwy/targets.h"
#include "testing/scenarios.h"
#include "testing/statistics.h"

namespace polyrules {
namespace {

using ::testing::HasSubstr;

Simulation OfPiles(Engine engine, uint64_t trials) {
  return {.tallies = Named({"stacks", "units", "magical_stacks", "golem", "golems", "items.name",
                            "items.quantity", "items.buc", "items.material"}),
          .seed = 42,
          .trials = trials,
          .engine = engine};
}

std::string Zaps(int count, const std::string& rest) {
  std::string actions = R"({"zap_piles": {}})";
  for (int i = 1; i < count; ++i) actions += R"(, {"zap_piles": {}})";
  return R"({"actions": [)" + actions + "], " + rest + "}";
}

std::string Spills() {
  return Zaps(3, R"("ruleset": "xnethack", "hero": {"luck": -13}, "piles": [{"items": [
      {"name": "boulder"}, {"name": "potion of oil", "quantity": 9},
      {"name": "bag of holding", "buc": "cursed", "contents": [{"name": "apple", "quantity": 30},
          {"name": "sack", "contents": [{"name": "scroll of light", "quantity": 8}]}]},
      {"name": "statue", "species": "newt", "contents": [{"name": "ruby", "copies": 2}]}]}])");
}

class BothEngines : public ::testing::TestWithParam<Engine> {
 protected:
  static std::vector<Scenario> Scenarios() {
    return {Given(MixedPiles()), Given(MixedPiles("slashem", 3)),
            Given(MixedPiles("nethack-5.0", 1, 12, 2)), Given(Spills())};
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

TEST(BatchEngine, AgreesWithTheSamplerWhereItHasAStructureOfItsOwn) {
  const std::vector<std::string> scenarios = {
      MixedPiles("nethack-3.6", 3), MixedPiles("xnethack"), MixedPiles("slashthem", 1, 20, 1),
      Spills(),
      // An appetite that runs out, so that the order of the stacks matters.
      Zaps(
          1,
          R"("piles": [{"items": [{"name": "scroll of mail"}, {"name": "scroll of light", "quantity": 390, "buc": "cursed", "copies": 4}, {"name": "apple", "copies": 9}]}])"),
      Zaps(
          4,
          R"("ruleset": "nethack-5.0", "hero": {"luck": -13}, "genocided": ["iron golem"], "piles": [{"items": [{"name": "dagger", "quantity": 20, "buc": "cursed"}, {"name": "boulder", "buc": "cursed", "copies": 6}]}])"),
      Zaps(
          2,
          R"("piles": [{"items": [{"name": "egg", "laid_by_hero": true, "species": "raven"}, {"name": "corpse", "species": "crocodile"}, {"artifact": "Excalibur"}]},
          {"distance": 5, "items": [{"name": "Amulet of Yendor"}]}, {"distance": 11, "items": [{"name": "rock", "quantity": 40}]}, {"distance": 14, "items": [{"name": "ruby"}]}])"),
      R"({"piles": [{"distance": 0, "items": [{"name": "arrow", "quantity": 30}]}, {"distance": 9, "items": [{"name": "apple", "quantity": 30}]}],
          "actions": [{"zap_piles": {"direction": "up"}}, {"zap_piles": {}}, {"zap_piles": {"direction": "down"}}]})"};
  for (const std::string& json : scenarios) {
    const Scenario scenario = Given(json);
    const Simulation simulation = OfPiles(Engine::kBatch, 60'000);
    const std::vector<Counts> batch = Count(scenario, simulation);
    const std::vector<Counts> scalar = Count(scenario, OfPiles(Engine::kScalar, simulation.trials));
    for (size_t i = 0; i < batch.size(); ++i) {
      EXPECT_LT(Surprise(batch[i], scalar[i]), 5.5)
          << simulation.tallies[i]->name << " of " << json;
    }
  }
}

// Skipping a detail that matters would be silent, so each is turned on in turn.
TEST(BatchEngine, NeedsNoOtherDetail) {
  for (const std::string_view game : RulesetNames()) {
    const Scenario scenario = Given(MixedPiles(game, 1, 1, 1));
    const OutcomeTables lasting = BuildOutcomeTables(scenario).value();
    for (const Detail detail : {Detail::kRingEnchantment, Detail::kCharges, Detail::kRecharged,
                                Detail::kItemSpecies, Detail::kFinish, Detail::kHaze}) {
      const absl::StatusOr<OutcomeTables> detailed =
          BuildOutcomeTables(scenario, kLastingDetails.With(detail));
      ASSERT_TRUE(detailed.ok()) << game << " " << Index(detail);
      EXPECT_TRUE(detailed->states == lasting.states && detailed->alias == lasting.alias)
          << game << " " << Index(detail);
    }
  }
}

TEST(BatchEngine, IsChosenByScenarioAndTalliesAlone) {
  const auto engine_for = [](const std::string& json, const std::string& tally) {
    return Simulate(Given(json), {.tallies = Named({tally}), .trials = 1})->engine;
  };
  const std::string rocks = R"("piles": [{"items": [{"name": "rock", "quantity": 1000}]}])";
  EXPECT_EQ(engine_for(MixedPiles("nethack-3.6", 1000), "golem"), Engine::kBatch);
  EXPECT_EQ(engine_for(MixedPiles(), "items.charges"), Engine::kScalar);
  EXPECT_EQ(engine_for(Zaps(1, rocks), "units"), Engine::kBatch);
  EXPECT_EQ(engine_for(Zaps(3, rocks), "units"), Engine::kScalar);
  EXPECT_THAT(
      std::string(Simulate(Given(Zaps(3, rocks)), OfPiles(Engine::kBatch, 1)).status().message()),
      HasSubstr("table budget"));
}

TEST(AliasRow, GivesEachOutcomeItsShareOfAllWords) {
  const std::vector<double> probabilities = {0.5, 0, 1e-9, 0.25, 0.125 - 1e-9, 0, 0.1, 0.025};
  const std::vector<uint32_t> row = BuildAliasRow(probabilities);
  std::vector<double> words(row.size());
  for (uint32_t column = 0; column < row.size(); ++column) {
    const uint32_t kept = row[column] >> 3;
    if (kept > 0) {
      EXPECT_EQ(DrawFromAliasRow(row.data(), 7, (kept - 1) << 3 | column), column);
    }
    words[column] += kept;
    words[DrawFromAliasRow(row.data(), 7, kept << 3 | column)] += 0x1p29 - kept;
  }
  for (size_t i = 0; i < row.size(); ++i) {
    EXPECT_NEAR(words[i], probabilities[i] * 0x1p32, probabilities[i] > 0 ? 1 : 0);
  }
}

}  // namespace

}  // namespace polyrules
