// A server with more to do than it can: small calls beside a full pool, and twice the peak load.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/load/modes.h"
#include "bench/load/pacing.h"
#include "bench/load/table.h"
#include "bench/load/workload.h"

namespace polyrules::load {
namespace {

constexpr int kSessions = 16;
constexpr int kPeakInFlight = 16;

struct SaturationRun {
  const CommonOptions& common;
  const SaturationOptions& options;
  const Target& target;
  RunTotals totals;
};

// Wall time and the server's CPU time.
class Stopwatch {
 public:
  explicit Stopwatch(const Target& target) : target_(target), cpu_(target.CpuSeconds()) {}
  double Elapsed() const { return Seconds(Clock::now() - start_).count(); }
  double Cores() const { return (target_.CpuSeconds() - cpu_) / Elapsed(); }

 private:
  const Target& target_;
  double cpu_;
  Clock::time_point start_ = Clock::now();
};

struct SmallCalls {
  Score applies;
  Score commands;
  Score simulations;
  Latencies lag;
  double seconds = 0;
  double cores = 0;
};

struct SmallScripts {
  CallScript applies;
  std::vector<CallScript> searches;
  CallScript long_simulations;
};

SmallCalls MeasureSmallCalls(SaturationRun& bench, const SmallScripts& scripts, int simulations,
                             Seconds length) {
  AsyncClient& client = bench.target.client();
  UnaryTraffic applying(client, scripts.applies);
  SessionTraffic searching(client, scripts.searches, kSessions);
  UnaryTraffic simulating(client, scripts.long_simulations);
  OpenLoop loop(client, bench.common.seed);
  loop.Add(applying, bench.options.rate);
  loop.Add(searching, bench.options.rate);
  const Stopwatch watch(bench.target);
  StartClosedLoop(client, simulating, simulations, After(Clock::now(), length));
  loop.Run(length);
  const double cores = watch.Cores();
  bench.target.Drain();
  for (const Score* score : {&applying.score(), &searching.score(), &simulating.score()})
    bench.totals.Add(*score);
  return {applying.TakeScore(), searching.TakeScore(), simulating.TakeScore(),
          loop.lag(),           watch.Elapsed(),       cores};
}

void ReportSmallCalls(SaturationRun& bench, const SmallScripts& scripts) {
  const SaturationOptions& options = bench.options;
  absl::PrintF(
      "\nSmall calls: %g Apply and %g commands in %d sessions a second, in an open loop with "
      "Poisson\n"
      "arrivals, for %g s idle and %g s busy with %d simulations of %d trials always in flight.\n",
      options.rate, options.rate, kSessions, options.seconds, options.seconds, options.simulations,
      options.long_trials);
  const Seconds length(options.seconds);
  MeasureSmallCalls(bench, scripts, 0, length / 10);  // To warm up.
  const SmallCalls idle = MeasureSmallCalls(bench, scripts, 0, length);
  const SmallCalls busy = MeasureSmallCalls(bench, scripts, options.simulations, length);

  MarkdownTable scores = ScoreTable();
  scores.Add(ScoreRow("Apply, idle", idle.applies, options.seconds));
  scores.Add(ScoreRow("Apply, busy", busy.applies, options.seconds));
  scores.Add(ScoreRow("Session, idle", idle.commands, options.seconds));
  scores.Add(ScoreRow("Session, busy", busy.commands, options.seconds));
  scores.Add(ScoreRow("Simulate, busy", busy.simulations, busy.seconds));
  scores.Print();

  MarkdownTable ratios({"Latency", "Idle", "Busy", "Ratio"});
  const auto add = [&](const std::string& name, double before, double after) {
    ratios.Add(
        {name, FormatNumber(before, 2), FormatNumber(after, 2), FormatNumber(after / before, 1)});
  };
  add("Apply, p99 ms", idle.applies.latencies.Percentile(99),
      busy.applies.latencies.Percentile(99));
  add("Session, p99 ms", idle.commands.latencies.Percentile(99),
      busy.commands.latencies.Percentile(99));
  add("Of which the generator sent late, p99 ms", idle.lag.Percentile(99), busy.lag.Percentile(99));
  add("Cores that the server used", idle.cores, busy.cores);
  ratios.Print();
}

struct LoadResult {
  std::string name;
  Score score;
  double offered = 0;
  double useful = 0;
  double cores = 0;
};

// With no rate, the loop is closed.
LoadResult MeasureLoad(SaturationRun& bench, const CallScript& script, const std::string& name,
                       std::optional<double> per_second) {
  AsyncClient& client = bench.target.client();
  const Seconds length(bench.options.seconds / bench.options.repetitions);
  UnaryTraffic callers(client, script, Seconds(bench.options.deadline));
  const Stopwatch watch(bench.target);
  const Clock::time_point end = After(Clock::now(), length);
  if (per_second) {
    OpenLoop loop(client, bench.common.seed);
    loop.Add(callers, *per_second);
    loop.Run(length);
  } else {
    StartClosedLoop(client, callers, kPeakInFlight, end);
  }
  bench.target.Drain(std::max(end, Clock::now()));
  const Score& score = callers.score();
  bench.totals.Add(score);
  // The time to drain counts, or a long queue would pass for throughput.
  return {name, score, static_cast<double>(score.sent) / length.count(),
          static_cast<double>(score.right) / watch.Elapsed(), watch.Cores()};
}

struct Overload {
  double Share(const LoadResult& load) const {
    const double peak = std::max({closed.useful, once.useful, twice.useful});
    return peak > 0 ? load.useful / peak : 0;
  }

  LoadResult closed;
  LoadResult once;
  LoadResult twice;
};

Overload MeasureOverload(SaturationRun& bench, const CallScript& script) {
  LoadResult closed = MeasureLoad(bench, script, "closed loop", {});
  LoadResult once = MeasureLoad(bench, script, "1 x that", closed.useful);
  LoadResult twice =
      MeasureLoad(bench, script, "2 x peak", 2 * std::max(closed.useful, once.useful));
  return {std::move(closed), std::move(once), std::move(twice)};
}

// In short repetitions, because a shared machine's speed drifts by more than what is measured.
void AddOverload(SaturationRun& bench, const std::string& method, const CallScript& script,
                 MarkdownTable& table) {
  std::vector<Overload> runs(bench.options.repetitions);
  for (Overload& run : runs) run = MeasureOverload(bench, script);
  std::ranges::sort(runs, {}, [](const Overload& run) { return run.Share(run.twice); });
  const Overload& median = runs[(runs.size() - 1) / 2];
  for (const LoadResult* load : {&median.closed, &median.once, &median.twice}) {
    table.Add({method + ", " + load->name, FormatNumber(load->offered, 1),
               FormatNumber(load->useful, 1), Percent(median.Share(*load)),
               FormatNumber(load->score.latencies.Percentile(50), 1),
               FormatNumber(load->score.latencies.Percentile(99), 1), FormatNumber(load->cores, 2),
               load->score.DescribeErrors()});
  }
}

}  // namespace

absl::Status RunSaturation(const CommonOptions& common, const SaturationOptions& options) {
  const ScriptFactory factory(common.seed, common.wrong_seeds);
  const SmallScripts small{factory.Applies(), factory.Searches(),
                           factory.Simulations(options.long_trials, 0)};
  const CallScript simulations = factory.Simulations(options.trials, 0);
  const CallScript batches = factory.Batches();
  const absl::StatusOr<Target> target = Target::Polyrules(common);
  if (!target.ok()) return target.status();
  absl::PrintF("%s", Describe(common));
  SaturationRun bench{common, options, *target};
  ReportSmallCalls(bench, small);

  absl::PrintF(
      "\nOverload: Simulate of %d trials, or ApplyBatch of %d, for %g s a row: %d in flight, then "
      "an\n"
      "open loop at the rate so served, then at twice the better of the two. A reply is useful if "
      "it is\n"
      "right and within %g s of when its call was due.\n"
      "The rows are those of the median of %d repetitions, by that share.\n",
      options.trials, kBatchSize, options.seconds / options.repetitions, kPeakInFlight,
      options.deadline, options.repetitions);
  MarkdownTable table(
      {"Load", "Offered/s", "Useful/s", "Of peak", "p50 ms", "p99 ms", "Cores", "Errors"});
  AddOverload(bench, "Simulate", simulations, table);
  AddOverload(bench, "ApplyBatch", batches, table);
  table.Print();
  return bench.totals.Report();
}

}  // namespace polyrules::load
