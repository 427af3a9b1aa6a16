// Bots, trainers and planners on one server at once.

#include <deque>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/load/modes.h"
#include "bench/load/pacing.h"
#include "bench/load/table.h"
#include "bench/load/workload.h"

namespace polyrules::load {

absl::Status RunMix(const CommonOptions& common, const MixOptions& options) {
  const ScriptFactory factory(common.seed, common.wrong_seeds);
  const std::vector<CallScript> searches = factory.Searches();
  const std::vector<UnaryFlow> flows = UnaryFlows(options.crowd, factory);
  const absl::StatusOr<Target> target = Target::Polyrules(common);
  if (!target.ok()) return target.status();
  absl::PrintF("%s%s", Describe(common), Describe(options.crowd, options.seconds));

  AsyncClient& client = target->client();
  OpenLoop loop(client, common.seed);
  SessionTraffic searching(client, searches, options.crowd.bots);
  loop.Add(searching, options.crowd.bots * kCommandRate);
  std::deque<UnaryTraffic> calling;
  for (const UnaryFlow& flow : flows)
    loop.Add(calling.emplace_back(client, flow.script), flow.per_second);
  const Clock::time_point start = Clock::now();
  const double cpu_before = target->CpuSeconds();
  loop.Run(Seconds(options.seconds));
  target->Drain();
  const double elapsed = Seconds(Clock::now() - start).count();

  MarkdownTable table = ScoreTable();
  RunTotals totals;
  const auto add = [&](const std::string& name, const Traffic& traffic) {
    table.Add(ScoreRow(name, traffic.score(), elapsed));
    totals.Add(traffic.score());
  };
  add("Session", searching);
  for (size_t i = 0; i < flows.size(); ++i) add(flows[i].name, calling[i]);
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
