#include "bench/load/crowd.h"

#include "absl/strings/str_format.h"

namespace polyrules::load {
namespace {

// Requests a second from each bot, trainer or planner.
constexpr double kApplyRate = 1;
constexpr double kBatchRate = 2;
constexpr double kSimulateRate = 1;
constexpr double kPlanRate = 1;
constexpr double kOddsRate = 1;

}  // namespace

std::vector<UnaryFlow> UnaryFlows(const Crowd& crowd, const ScriptFactory& factory) {
  return {
      {"Apply", factory.Applies(), crowd.bots * kApplyRate},
      {"ApplyBatch", factory.Batches(), crowd.trainers * kBatchRate},
      {"Simulate", factory.Simulations(crowd.trials, 0), crowd.trainers * kSimulateRate},
      {"Plan", factory.Plans(), crowd.planners * kPlanRate},
      {"Odds", factory.Odds(), crowd.planners * kOddsRate},
  };
}

std::string Describe(const Crowd& crowd, double seconds) {
  return absl::StrFormat(
      "Open loop with Poisson arrivals for %g s, on a pile of ten stacks. Each second:\n"
      "- each of %d bots sends %g commands in its session and %g Apply\n"
      "- each of %d trainers sends %g ApplyBatch of %d and %g Simulate of %d trials\n"
      "- each of %d planners sends %g Plan (three stacks, three charges) and %g Odds (nine "
      "stacks)\n",
      seconds, crowd.bots, kCommandRate, kApplyRate, crowd.trainers, kBatchRate, kBatchSize,
      kSimulateRate, crowd.trials, crowd.planners, kPlanRate, kOddsRate);
}

}  // namespace polyrules::load
