// The mixed crowd on two replicas, with faults throughout.

#include <deque>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/load/modes.h"
#include "bench/load/pacing.h"
#include "bench/load/resuming_traffic.h"
#include "bench/load/table.h"

namespace polyrules::load {
namespace {

constexpr int kBotsPerLargeSession = 50;

void PrintFaults(const FaultCounts& faults, const ResumingTraffic& sessions, uint64_t repeats) {
  MarkdownTable table({"Event", "Count"});
  for (const auto& [name, count] :
       {std::pair("Graceful stops", faults.stops), std::pair("Kills", faults.kills),
        std::pair("Freezes", faults.freezes), std::pair("Connections cut", faults.cuts),
        std::pair("Sessions moved by a farewell", sessions.farewells()),
        std::pair("Sessions replayed from their snapshots", sessions.replays()),
        std::pair("Unary calls sent again after a crash", repeats)}) {
    table.Add({name, std::to_string(count)});
  }
  table.Print();
}

}  // namespace

absl::Status RunChaos(const CommonOptions& common, const ChaosOptions& options) {
  const ScriptFactory factory(common.seed, common.wrong_seeds);
  const std::vector<UnaryFlow> flows = UnaryFlows(options.crowd, factory);
  const ResumableScript large(factory.LargeSearch());
  std::vector<ResumableScript> searches;
  for (CallScript& script : factory.Searches()) searches.emplace_back(std::move(script));
  std::vector<const ResumableScript*> scripts(options.crowd.bots);
  for (size_t i = 0; i < scripts.size(); ++i)
    scripts[i] = i % kBotsPerLargeSession == 0 ? &large : &searches[i % searches.size()];

  Replicas replicas(common, options.faults);
  if (absl::Status started = replicas.Start(); !started.ok()) return started;
  absl::PrintF(
      "%s%sOne bot in %d has a pile of a thousand stacks. There are two replicas, each stopped, "
      "killed or frozen\nafter %g s on average, and connections are cut as often. A crash is a "
      "kill, a cut or a freeze of over 9 s.\nA unary call that fails, or a session that ends with "
      "no farewell, is lost unless its replica has crashed.\n",
      Describe(common), Describe(options.crowd, options.seconds), kBotsPerLargeSession,
      options.faults.interval);

  const std::unique_ptr<AsyncClient> client =
      AsyncClient::ConnectToReplicas(replicas.addresses(), common.connections);
  OpenLoop loop(*client, common.seed);
  ResumingTraffic sessions(*client, scripts, replicas);
  loop.Add(sessions, options.crowd.bots * kCommandRate);
  std::deque<RepeatingTraffic> calling;
  for (const UnaryFlow& flow : flows)
    loop.Add(calling.emplace_back(*client, flow.script, replicas), flow.per_second);
  const Seconds length(options.seconds);
  std::jthread sender([&] { loop.Run(length); });
  absl::Status status = replicas.InjectFaults(After(Clock::now(), length));
  sender.join();
  client->Drain(After(Clock::now(), Seconds(common.drain_seconds)));

  MarkdownTable table = ScoreTable();
  RunTotals totals;
  const auto add = [&](const std::string& name, const Score& score) {
    table.Add(ScoreRow(name, score, options.seconds));
    totals.Add(score);
    if (!score.errors.empty()) status.Update(absl::UnknownError("some calls were refused"));
  };
  add("Session", sessions.score());
  uint64_t repeats = 0;
  for (size_t i = 0; i < flows.size(); ++i) {
    add(flows[i].name, calling[i].score());
    repeats += calling[i].repeats();
  }
  table.Print();
  PrintFaults(replicas.counts(), sessions, repeats);
  status.Update(totals.Report());
  return status;
}

}  // namespace polyrules::load
