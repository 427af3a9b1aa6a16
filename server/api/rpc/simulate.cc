#include "core/analysis/simulate.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "server/api/read/question.h"
#include "server/api/read/request.h"
#include "server/api/read/scenario.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/rpc/trial.h"
#include "server/api/schema_enums.h"
#include "server/api/write/provenance.h"
#include "server/api/write/tallies.h"
#include "server/platform/machine.h"

namespace polyrules::api {
namespace {

constexpr uint64_t kDefaultTrials = 100'000;

int Threads(uint32_t asked, const Limits& limits) {
  static const uint64_t cores = platform::UsableCores();
  const uint64_t most = limits.threads == 0 ? cores : limits.threads;
  const uint64_t threads = std::min(asked == 0 ? cores : asked, most);
  return static_cast<int>(std::min<uint64_t>(threads, std::numeric_limits<int>::max()));
}

Simulation ReadSimulation(const v1::SimulateRequest& request, const Call& call, Checker& check) {
  const Path at;
  Simulation simulation{.seed = SeedOf(request),
                        .first_trial = request.first_trial(),
                        .trials = request.has_trials() ? request.trials() : kDefaultTrials,
                        .engine = check.Enum<Engine>(request.engine(), at("engine")),
                        .threads = Threads(request.threads(), call.limits),
                        .interrupt = call.cancelled,
                        .run_together = call.run_together};
  check.Require(simulation.trials > 0, at("trials"), "must be at least 1");
  check.Limit(simulation.trials, at("trials"), "trials", call.limits.trials);
  check.Require(simulation.trials <= std::numeric_limits<uint64_t>::max() - simulation.first_trial,
                at("first_trial"), "leaves no room for %d trials below 2^64", simulation.trials);
  return simulation;
}

// How many of the request's trials lie in each batch of the run that they are part of.
std::vector<uint64_t> ReadBatches(const v1::SimulateRequest& request, const Simulation& simulation,
                                  Checker& check) {
  if (!request.has_part_of()) return BatchSizes(simulation.trials);
  const v1::TrialRange& run = request.part_of();
  check.NoUnknownFields(run, Path()("part_of"));
  const uint64_t first = simulation.first_trial - run.first_trial();
  const uint64_t end = first + simulation.trials;
  check.Require(run.first_trial() <= simulation.first_trial && end <= run.trials(),
                Path()("part_of"), "doesn't hold all of the request's trials");
  std::vector<uint64_t> sizes = BatchSizes(run.trials());
  uint64_t start = 0;
  for (uint64_t& size : sizes) {
    const uint64_t before = std::exchange(start, start + size);
    size = std::min(std::max(start, first), end) - std::min(std::max(before, first), end);
  }
  return sizes;
}

// `report` may be empty.
absl::StatusOr<v1::SimulateResponse> Run(
    const v1::SimulateRequest& request, const Call& call,
    const std::function<void(const v1::SimulateResponse&)>& report) {
  Checker check = CheckRequest(request, call.limits);
  Simulation simulation = ReadSimulation(request, call, check);
  if (!check.ok()) return check.status();
  v1::SimulateResponse response;
  Notes notes{.cancelled = &call.cancelled};
  const absl::StatusOr<Scenario> scenario =
      ReadScenario(request.scenario(), call.limits, {}, notes);
  if (!scenario.ok()) return scenario.status();
  const Question question = ReadQuestion(request.tallies(), request.goals(), *scenario, check);
  std::vector<uint64_t> batches = ReadBatches(request, simulation, check);
  if (!check.ok()) return check.status();
  Explain(Tallying(*scenario, question.tallies), notes, response);
  simulation.tallies = question.tallies;
  if (std::ranges::any_of(question.tallies, &Tally::per_stack))
    simulation.batch_sizes = std::move(batches);

  const Ruleset& ruleset = *scenario->start.ruleset;
  uint64_t counted = 0;
  const auto count = [&](const Tallies& tallies) {
    if (call.trials != nullptr) *call.trials += tallies.trials - counted;
    counted = tallies.trials;
  };
  const auto write = [&](const Tallies& tallies) {
    WriteTallies(ruleset, simulation, tallies, response);
    WriteProvenance(ruleset, simulation.seed, ToSchema(tallies.engine),
                    *response.mutable_provenance());
    response.mutable_provenance()->set_why_not_batch(tallies.why_not_batch);
  };
  if (report || call.trials != nullptr) {
    simulation.progress = [&](const Tallies& so_far) {
      count(so_far);
      if (!report) return;
      write(so_far);
      report(response);
    };
  }
  const absl::StatusOr<Tallies> tallies = polyrules::Simulate(*scenario, simulation);
  if (!tallies.ok()) return tallies.status();
  count(*tallies);
  write(*tallies);
  return response;
}

}  // namespace

absl::StatusOr<v1::SimulateResponse> Simulate(const v1::SimulateRequest& request,
                                              const Call& call) {
  return Run(request, call, {});
}

absl::Status WatchSimulation(
    const v1::WatchSimulationRequest& request, const Call& call,
    const std::function<void(const v1::WatchSimulationResponse&)>& report) {
  if (const Checker check = CheckRequest(request, call.limits); !check.ok()) return check.status();
  const auto send = [&](const v1::SimulateResponse& so_far) {
    v1::WatchSimulationResponse response;
    *response.mutable_so_far() = so_far;
    report(response);
  };
  const absl::StatusOr<v1::SimulateResponse> whole = Run(request.simulation(), call, send);
  if (whole.ok()) send(*whole);
  return whole.status();
}

}  // namespace polyrules::api
