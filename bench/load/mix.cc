// Bots, trainers and planners on one server at once.

#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/load/modes.h"
#include "bench/load/pacing.h"
#include "bench/load/table.h"
#include "bench/load/workload.h"

namespace polyrules::load {
namespace {

// Requests a second from each bot, trainer or planner.
constexpr double kCommandRate = 4;
constexpr double kApplyRate = 1;
constexpr double kBatchRate = 2;
constexpr double kSimulateRate = 1;
constexpr double kPlanRate = 1;
constexpr double kOddsRate = 1;

struct Part {
  std::string name;
  Traffic* traffic;
  double per_second;
};

}  // namespace

absl::Status RunMix(const Setup& setup, const MixOptions& options) {
  const Workload workload(setup.seed, setup.wrong_seeds);
  const std::vector<Script> searches = workload.Searches();
  const Script applies = workload.Applies();
  const Script batches = workload.Batches();
  const Script simulations = workload.Simulations(options.trials, 0);
  const Script plans = workload.Plans();
  const Script odds = workload.Odds();
  const absl::StatusOr<Target> target = Target::Polyrules(setup);
  if (!target.ok()) return target.status();
  absl::PrintF(
      "%sOpen loop with Poisson arrivals for %g s, on a pile of ten stacks. Each second:\n"
      "- each of %d bots sends %g commands in its session and %g Apply\n"
      "- each of %d trainers sends %g ApplyBatch of %d and %g Simulate of %d trials\n"
      "- each of %d planners sends %g Plan (three stacks, three charges) and %g Odds (nine "
      "stacks)\n",
      Describe(setup), options.seconds, options.bots, kCommandRate, kApplyRate, options.trainers,
      kBatchRate, kBatchSize, kSimulateRate, options.trials, options.planners, kPlanRate,
      kOddsRate);

  Client& client = target->client();
  Sessions searching(client, searches, options.bots);
  Callers applying(client, applies);
  Callers batching(client, batches);
  Callers simulating(client, simulations);
  Callers planning(client, plans);
  Callers asking_odds(client, odds);
  const Part parts[] = {
      {"Session", &searching, options.bots * kCommandRate},
      {"Apply", &applying, options.bots * kApplyRate},
      {"ApplyBatch", &batching, options.trainers * kBatchRate},
      {"Simulate", &simulating, options.trainers * kSimulateRate},
      {"Plan", &planning, options.planners * kPlanRate},
      {"Odds", &asking_odds, options.planners * kOddsRate},
  };
  OpenLoop loop(client, setup.seed);
  for (const Part& part : parts) loop.Add(*part.traffic, part.per_second);
  const Clock::time_point start = Clock::now();
  const double cpu_before = target->CpuSeconds();
  loop.Run(Seconds(options.seconds));
  target->Drain();
  const double elapsed = Seconds(Clock::now() - start).count();

  Table table = ScoreTable();
  Verdict verdict;
  for (const Part& part : parts) {
    table.Add(ScoreRow(part.name, part.traffic->score(), elapsed));
    verdict.Add(part.traffic->score());
  }
  table.Print();
  PrintLag(loop.lag());
  if (setup.server.empty()) {
    absl::PrintF("The server used %s cores and ended with %s MiB resident.\n",
                 Figure((target->CpuSeconds() - cpu_before) / elapsed, 2),
                 Figure(target->ResidentMebibytes(), 1));
  }
  return verdict.Announce();
}

}  // namespace polyrules::load
