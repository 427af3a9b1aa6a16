// Many sessions for a long time, against a usual number of them.

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/load/modes.h"
#include "bench/load/pacing.h"
#include "bench/load/table.h"
#include "bench/load/workload.h"

namespace polyrules::load {
namespace {

struct SoakRun {
  int sessions = 0;
  double seconds = 0;
  Score score;
  Latencies lag;
  double cpu_seconds = 0;
  double idle_mebibytes = 0;
  double last_mebibytes = 0;
  MarkdownTable history{{"Seconds", "Right replies", "Resident MiB", "Over the first"}};

  double KibibytesEach() const { return (last_mebibytes - idle_mebibytes) * 1024 / sessions; }
  double MicrosecondsEach() const { return cpu_seconds * 1e6 / static_cast<double>(score.right); }
};

// One session plays its script once, so that tables built on first use aren't put down to the rest.
void WarmUp(const Target& target, const std::vector<CallScript>& scripts, RunTotals& totals) {
  SessionTraffic one(target.client(), scripts, 1);
  StartClosedLoop(target.client(), one, 1, Clock::time_point::max(),
                  std::ssize(scripts[0].exchanges));
  target.Drain();
  totals.Add(one.score());
}

absl::Status Soak(const CommonOptions& common, const SoakOptions& options,
                  const std::vector<CallScript>& scripts, SoakRun& run, RunTotals& totals) {
  const absl::StatusOr<Target> target = Target::Polyrules(common);
  if (!target.ok()) return target.status();
  WarmUp(*target, scripts, totals);
  run.idle_mebibytes = target->ResidentMebibytes();
  const double cpu_before = target->CpuSeconds();

  SessionTraffic sessions(target->client(), scripts, run.sessions);
  OpenLoop loop(target->client(), common.seed);
  loop.Add(sessions, run.sessions * options.rate);
  double first_mebibytes = NAN;
  for (double done = 0; done < run.seconds;) {
    const double next = std::min(done + options.interval, run.seconds);
    loop.Run(Seconds(next - done));
    run.last_mebibytes = target->ResidentMebibytes();
    if (done == 0) first_mebibytes = run.last_mebibytes;
    done = next;
    const std::unique_lock lock = target->client().Lock();
    run.history.Add({absl::StrFormat("%g", done), std::to_string(sessions.score().right),
                     FormatNumber(run.last_mebibytes, 1),
                     FormatNumber(run.last_mebibytes / first_mebibytes, 3)});
  }
  target->Drain();
  run.cpu_seconds = target->CpuSeconds() - cpu_before;
  run.score = sessions.TakeScore();
  run.lag = loop.lag();
  totals.Add(run.score);
  return absl::OkStatus();
}

void PrintSoakRuns(const SoakRun& usual, const SoakRun& full) {
  MarkdownTable scores = ScoreTable();
  MarkdownTable costs({"Sessions", "Idle MiB", "Final MiB", "KiB a session", "CPU us a command"});
  for (const SoakRun* run : {&usual, &full}) {
    scores.Add(ScoreRow(absl::StrFormat("%d sessions", run->sessions), run->score, run->seconds));
    costs.Add({std::to_string(run->sessions), FormatNumber(run->idle_mebibytes, 1),
               FormatNumber(run->last_mebibytes, 1), FormatNumber(run->KibibytesEach(), 1),
               FormatNumber(run->MicrosecondsEach(), 1)});
  }
  costs.Add({"Ratio", "", "", FormatNumber(full.KibibytesEach() / usual.KibibytesEach(), 2),
             FormatNumber(full.MicrosecondsEach() / usual.MicrosecondsEach(), 2)});
  scores.Print();
  PrintLag(full.lag);
  absl::PrintF("\nThe server with %d sessions:\n", full.sessions);
  full.history.Print();
  absl::PrintF(
      "\nMemory a session is what is resident at the end, less that of the warm idle server:\n");
  costs.Print();
}

}  // namespace

absl::Status RunSoak(const CommonOptions& common, const SoakOptions& options) {
  const std::vector<CallScript> scripts = ScriptFactory(common.seed, common.wrong_seeds).Searches();
  absl::PrintF(
      "%s%d sessions for %g s, then %d for %g s%s.\n"
      "Open loop with Poisson arrivals, %g commands a second in each session. A session holds "
      "five\n"
      "worlds and repeats %d commands on a pile of ten stacks: a start, four forks with three "
      "zaps\n"
      "each, a snapshot, a restore and a read of the state.\n",
      Describe(common), options.usual_sessions, options.usual_seconds, options.sessions,
      options.seconds, common.server.empty() ? ", each on a fresh server" : "", options.rate,
      scripts[0].exchanges.size());
  SoakRun usual{.sessions = options.usual_sessions, .seconds = options.usual_seconds};
  SoakRun full{.sessions = options.sessions, .seconds = options.seconds};
  RunTotals totals;
  for (SoakRun* run : {&usual, &full}) {
    absl::Status status = Soak(common, options, scripts, *run, totals);
    if (!status.ok()) return status;
  }
  PrintSoakRuns(usual, full);
  absl::Status status = totals.Report();
  if (status.ok() && !full.score.errors.empty()) {
    return absl::ResourceExhaustedError("the server didn't serve all the sessions throughout");
  }
  return status;
}

}  // namespace polyrules::load
