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

struct TrafficShare {
  std::string name;
  Traffic* traffic;
  double per_second;
};

}  // namespace

absl::Status RunMix(const CommonOptions& common, const MixOptions& options) {
  const ScriptFactory factory(common.seed, common.wrong_seeds);
  const std::vector<CallScript> searches = factory.Searches();
  const CallScript applies = factory.Applies();
  const CallScript batches = factory.Batches();
  const CallScript simulations = factory.Simulations(options.trials, 0);
  const CallScript plans = factory.Plans();
  const CallScript odds = factory.Odds();
  const absl::StatusOr<Target> target = Target::Polyrules(common);
  if (!target.ok()) return target.status();
  absl::PrintF(
      "%sOpen loop with Poisson arrivals for %g s, on a pile of ten stacks. Each second:\n"
      "- each of %d bots sends %g commands in its session and %g Apply\n"
      "- each of %d trainers sends %g ApplyBatch of %d and %g Simulate of %d trials\n"
      "- each of %d planners sends %g Plan (three stacks, three charges) and %g Odds (nine "
      "stacks)\n",
      Describe(common), options.seconds, options.bots, kCommandRate, kApplyRate, options.trainers,
      kBatchRate, kBatchSize, kSimulateRate, options.trials, options.planners, kPlanRate,
      kOddsRate);

  AsyncClient& client = target->client();
  SessionTraffic searching(client, searches, options.bots);
  UnaryTraffic applying(client, applies);
  UnaryTraffic batching(client, batches);
  UnaryTraffic simulating(client, simulations);
  UnaryTraffic planning(client, plans);
  UnaryTraffic asking_odds(client, odds);
  const TrafficShare parts[] = {
      {"Session", &searching, options.bots * kCommandRate},
      {"Apply", &applying, options.bots * kApplyRate},
      {"ApplyBatch", &batching, options.trainers * kBatchRate},
      {"Simulate", &simulating, options.trainers * kSimulateRate},
      {"Plan", &planning, options.planners * kPlanRate},
      {"Odds", &asking_odds, options.planners * kOddsRate},
  };
  OpenLoop loop(client, common.seed);
  for (const TrafficShare& part : parts) loop.Add(*part.traffic, part.per_second);
  const Clock::time_point start = Clock::now();
  const double cpu_before = target->CpuSeconds();
  loop.Run(Seconds(options.seconds));
  target->Drain();
  const double elapsed = Seconds(Clock::now() - start).count();

  MarkdownTable table = ScoreTable();
  RunTotals totals;
  for (const TrafficShare& part : parts) {
    table.Add(ScoreRow(part.name, part.traffic->score(), elapsed));
    totals.Add(part.traffic->score());
  }
  table.Print();
  PrintLag(loop.lag());
  if (common.server.empty()) {
    absl::PrintF("The server used %s cores and ended with %s MiB resident.\n",
                 FormatNumber((target->CpuSeconds() - cpu_before) / elapsed, 2),
                 FormatNumber(target->ResidentMebibytes(), 1));
  }
  return totals.Report();
}

}  // namespace polyrules::load
