// The server's CPU time for a call, against that of bare gRPC or of the bare engine.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/load/modes.h"
#include "bench/load/pacing.h"
#include "bench/load/table.h"
#include "bench/load/workload.h"

namespace polyrules::load {
namespace {

constexpr int kWorldsPerBurst = 64;
constexpr int kBatchesInFlight = 4;

// Runs for about so long, and returns calls per second of CPU.
using RateMeter = std::function<double(Seconds)>;

struct Comparison {
  std::string name;
  // A typical request and reply, for their sizes.
  std::vector<Exchange> exchanges;
  RateMeter server;
  std::string ceiling_name;
  RateMeter ceiling;
  std::vector<double> server_rates;
  std::vector<double> ceiling_rates;
  std::vector<double> ratios;
};

RateMeter UnaryMeter(const Target& target, const CallScript& script, int in_flight,
                     RunTotals& totals) {
  return [&target, &script, in_flight, &totals](Seconds length) {
    UnaryTraffic callers(target.client(), script);
    const double before = target.CpuSeconds();
    const Clock::time_point end = After(Clock::now(), length);
    StartClosedLoop(target.client(), callers, in_flight, end);
    target.Drain(end);
    totals.Add(callers.score());
    return static_cast<double>(callers.score().right) / (target.CpuSeconds() - before);
  };
}

// Zaps wear a pile down, so each is the first in a fork of its own. The forks are made between
// bursts, off the clock: being cheap, they would flatter the figure if they counted as steps.
RateMeter StepMeter(const Target& target, SessionTraffic& sessions, int count, RunTotals& totals) {
  return [&target, &sessions, count, &totals](Seconds length) {
    const auto send_each = [&](int commands) {
      StartClosedLoop(target.client(), sessions, count, Clock::time_point::max(), commands);
      target.Drain();
      const Score score = sessions.TakeScore();
      totals.Add(score);
      return static_cast<double>(score.right);
    };
    double steps = 0;
    double cpu = 0;
    const Clock::time_point end = After(Clock::now(), length);
    do {
      if (send_each(1 + kWorldsPerBurst) == 0) break;
      const double before = target.CpuSeconds();
      steps += send_each(kWorldsPerBurst);
      cpu += target.CpuSeconds() - before;
    } while (Clock::now() < end);
    return steps / cpu;
  };
}

RateMeter InProcessMeter(const CallScript& script) {
  return [&script](Seconds length) {
    const std::clock_t before = std::clock();
    const Clock::time_point end = After(Clock::now(), length);
    std::string reply;
    size_t calls = 0;
    do {
      // It has answered these before, when the script was made.
      AnswerInProcess(script, script.exchanges[calls++ % script.exchanges.size()].request, reply)
          .IgnoreError();
    } while (Clock::now() < end);
    return static_cast<double>(calls) * CLOCKS_PER_SEC / static_cast<double>(std::clock() - before);
  };
}

void Repeat(Comparison& comparison, Seconds length, bool server_first) {
  if (server_first) comparison.server_rates.push_back(comparison.server(length));
  comparison.ceiling_rates.push_back(comparison.ceiling(length));
  if (!server_first) comparison.server_rates.push_back(comparison.server(length));
  comparison.ratios.push_back(comparison.server_rates.back() / comparison.ceiling_rates.back());
}

double Median(std::vector<double> values) {
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) return NAN;
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::string MeanSizes(const std::vector<Exchange>& exchanges) {
  size_t requests = 0;
  size_t replies = 0;
  for (const Exchange& exchange : exchanges) {
    requests += exchange.request.size();
    replies += exchange.reply.size();
  }
  return absl::StrFormat("%d / %d", requests / exchanges.size(), replies / exchanges.size());
}

void PrintComparisons(const std::vector<Comparison>& comparisons) {
  MarkdownTable table({"Call", "Bytes in / out", "Calls/CPU s", "CPU us", "Ceiling",
                       "Its calls/CPU s", "Its CPU us", "Ratio", "Range"});
  for (const Comparison& row : comparisons) {
    const double server = Median(row.server_rates);
    const double ceiling = Median(row.ceiling_rates);
    table.Add(
        {row.name, MeanSizes(row.exchanges), FormatNumber(server, 1), FormatNumber(1e6 / server, 1),
         row.ceiling_name, FormatNumber(ceiling, 1), FormatNumber(1e6 / ceiling, 1),
         Percent(Median(row.ratios)),
         Percent(std::ranges::min(row.ratios)) + " to " + Percent(std::ranges::max(row.ratios))});
  }
  table.Print();
}

}  // namespace

absl::Status RunCeiling(const CommonOptions& common, const CeilingOptions& options) {
  const ScriptFactory factory(common.seed, common.wrong_seeds);
  const CallScript applies = factory.Applies();
  const CallScript quiet_applies = factory.Applies(/*omit_events=*/true);
  const std::vector<CallScript> zaps = factory.FirstZaps(kWorldsPerBurst);
  const CallScript batches = factory.Batches();
  const CallScript simulations = factory.Simulations(options.trials, 1);
  const CallScript echoed_applies = ForEcho(applies);
  const CallScript echoed_quiet_applies = ForEcho(quiet_applies);
  std::vector<CallScript> echoed_zaps(zaps.size());
  std::ranges::transform(zaps, echoed_zaps.begin(), ForEcho);

  const absl::StatusOr<Target> server = Target::Polyrules(common);
  if (!server.ok()) return server.status();
  const absl::StatusOr<Target> echo = Target::Echo(common);
  if (!echo.ok()) return echo.status();
  absl::PrintF(
      "%sClosed loop; user and kernel CPU time of the server's process. Medians of %d interleaved\n"
      "repetitions of %g s, after a warm-up. The ratio is the median of each repetition's own.\n"
      "- Apply and steps zap a pile of ten stacks, %d in flight. Echo is a bare callback-API "
      "server,\n"
      "  with requests and replies of the same sizes.\n"
      "- Each step is the first zap in a fork of a pristine world. A session makes %d forks off "
      "the\n"
      "  clock, then steps each on it.\n"
      "- ApplyBatch of %d with events, %d in flight. Simulate of %d trials on one thread, 1 in "
      "flight.\n"
      "  In process includes parsing and serialising.\n",
      Describe(common), options.repetitions, options.seconds, options.in_flight, kWorldsPerBurst,
      kBatchSize, kBatchesInFlight, options.trials);

  const int users = options.in_flight;
  SessionTraffic stepping(server->client(), zaps, users);
  SessionTraffic echoing(echo->client(), echoed_zaps, users);
  const std::vector<Exchange> steps(zaps[0].exchanges.end() - kWorldsPerBurst,
                                    zaps[0].exchanges.end());
  RunTotals totals;
  std::vector<Comparison> comparisons = {
      {"Apply", applies.exchanges, UnaryMeter(*server, applies, users, totals), "echo",
       UnaryMeter(*echo, echoed_applies, users, totals)},
      {"Apply, omit_events", quiet_applies.exchanges,
       UnaryMeter(*server, quiet_applies, users, totals), "echo",
       UnaryMeter(*echo, echoed_quiet_applies, users, totals)},
      {"Session step", steps, StepMeter(*server, stepping, users, totals), "echo",
       StepMeter(*echo, echoing, users, totals)},
      {"ApplyBatch", batches.exchanges, UnaryMeter(*server, batches, kBatchesInFlight, totals),
       "in process", InProcessMeter(batches)},
      {"Simulate", simulations.exchanges, UnaryMeter(*server, simulations, 1, totals), "in process",
       InProcessMeter(simulations)},
  };
  const Seconds length(options.seconds);
  for (const Comparison& comparison : comparisons) {
    comparison.server(length / 4);
    comparison.ceiling(length / 4);
  }
  for (int repetition = 0; repetition < options.repetitions; ++repetition) {
    for (Comparison& comparison : comparisons) Repeat(comparison, length, repetition % 2 == 0);
  }
  PrintComparisons(comparisons);
  return totals.Report();
}

}  // namespace polyrules::load
