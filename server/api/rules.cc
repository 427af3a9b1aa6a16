#include "server/api/rules.h"

#include <algorithm>
#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "absl/random/random.h"
#include "core/analysis/simulate.h"
#include "core/rules/apply.h"
#include "server/api/read_scenario.h"
#include "server/api/request.h"
#include "server/api/schema_enums.h"
#include "server/api/usage.h"
#include "server/api/write_event.h"
#include "server/api/write_state.h"

namespace polyrules::api {
namespace {

constexpr uint64_t kDefaultTrials = 100'000;

template <typename Request>
uint64_t SeedOf(const Request& request) {
  if (request.has_seed()) return request.seed();
  thread_local absl::BitGen generator;
  // A client that holds numbers as doubles can send this back unharmed.
  return absl::Uniform(generator, uint64_t{0}, uint64_t{1} << 53);
}

void WriteProvenance(const Ruleset& ruleset, uint64_t seed, Engine engine, v1::Provenance& out) {
  out.set_ruleset(std::string(ruleset.name));
  out.set_game_version(std::string(ruleset.version));
  out.set_seed(seed);
  out.set_engine(ToSchema(engine));
  out.set_polyrules_version(POLYRULES_VERSION);
}

// Plays one trial, and takes its events out of `events_left`.
absl::Status PlayTrial(const v1::ApplyRequest& request, Scenario& scenario, const Call& call,
                       uint64_t& events_left, v1::ApplyResponse& out) {
  const uint64_t seed = SeedOf(request);
  World& world = scenario.start;
  Dice dice(seed, request.trial());
  EventLog log{.limit = events_left};
  Play play(world, dice, request.omit_events() ? nullptr : &log);
  play.interrupt = &call.cancelled;
  if (!play.ShouldStop()) PlayOut(scenario.actions, play);
  if (log.overflowed) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "past the limit on events, which is %d; omit_events leaves them out", call.limits.events));
  }
  if (play.abandoned) return absl::CancelledError("the call was cancelled");

  events_left -= log.events.size();
  WriteWorld(world, *out.mutable_end_state());
  out.mutable_events()->Reserve(static_cast<int>(log.events.size()));
  for (const Event& event : log.events) WriteEvent(*world.ruleset, event, *out.add_events());
  WriteProvenance(*world.ruleset, seed, Engine::kScalar, *out.mutable_provenance());
  return absl::OkStatus();
}

std::vector<const Tally*> ReadTallies(const v1::SimulateRequest& request, Checker& check) {
  std::vector<const Tally*> tallies;
  for (int i = 0; i < request.tallies_size() && check.ok(); ++i) {
    const Tally* tally = FindTally(Fold(request.tallies(i)));
    if (tally == nullptr) {
      std::vector<std::string_view> names;
      for (const Tally& known : AllTallies()) names.push_back(known.name);
      check.NoSuch(request.tallies(i), "the tallies", names, Path()("tallies", i));
    } else if (std::ranges::count(tallies, tally) == 0) {
      tallies.push_back(tally);
    }
  }
  return tallies;
}

int Threads(uint32_t asked, const Limits& limits) {
  static const uint64_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  const uint64_t most = limits.threads == 0 ? cores : limits.threads;
  const uint64_t threads = std::min(asked == 0 ? cores : asked, most);
  return static_cast<int>(std::min<uint64_t>(threads, std::numeric_limits<int>::max()));
}

Simulation ReadSimulation(const v1::SimulateRequest& request, const Call& call, Checker& check) {
  const Path at;
  Simulation simulation{.tallies = ReadTallies(request, check),
                        .seed = SeedOf(request),
                        .first_trial = request.first_trial(),
                        .trials = request.has_trials() ? request.trials() : kDefaultTrials,
                        .engine = check.Enum<Engine>(request.engine(), at("engine")),
                        .threads = Threads(request.threads(), call.limits),
                        .interrupt = call.cancelled};
  check.Require(simulation.trials > 0, at("trials"), "must be at least 1");
  check.Limit(simulation.trials, at("trials"), "trials", call.limits.trials);
  check.Require(simulation.trials <= std::numeric_limits<uint64_t>::max() - simulation.first_trial,
                at("first_trial"), "leaves no room for %d trials below 2^64", simulation.trials);
  return simulation;
}

void WriteTally(const Ruleset& ruleset, const Tally& tally, const Histogram& histogram,
                v1::Tally& out) {
  out.set_name(tally.name);
  out.set_per_stack(tally.per_stack());
  auto bins = histogram.Bins();
  std::stable_partition(bins.begin(), bins.end(),
                        [](const auto& bin) { return bin.first != kNoValue; });
  for (const auto& [value, count] : bins) {
    v1::Bin& bin = *out.add_bins();
    bin.set_value(Spell(tally, ruleset, value));
    bin.set_count(count);
  }
}

}  // namespace

absl::StatusOr<v1::ApplyResponse> Apply(const v1::ApplyRequest& request, const Call& call) {
  if (const Checker check = CheckRequest(request, call.limits); !check.ok()) return check.status();
  absl::StatusOr<Scenario> scenario = ReadScenario(request.scenario(), call.limits);
  if (!scenario.ok()) return scenario.status();
  v1::ApplyResponse response;
  uint64_t events_left = call.limits.events;
  const absl::Status status = PlayTrial(request, *scenario, call, events_left, response);
  if (!status.ok()) return status;
  return response;
}

absl::StatusOr<v1::ApplyBatchResponse> ApplyBatch(const v1::ApplyBatchRequest& request,
                                                  const Call& call) {
  Checker check = CheckRequest(request, call.limits);
  const Path at;
  Usage usage;
  for (int i = 0; i < request.requests_size() && check.ok(); ++i) {
    check.NoUnknownFields(request.requests(i), at("requests", i));
    Measure(request.requests(i).scenario(), at("requests", i)("scenario"), call.limits, usage,
            check);
  }
  if (!check.ok()) return check.status();

  // All are read before any is played, so that a fault in the last is reported at once.
  std::vector<Scenario> scenarios;
  scenarios.reserve(request.requests_size());
  for (int i = 0; i < request.requests_size(); ++i) {
    absl::StatusOr<Scenario> scenario =
        ReadScenario(request.requests(i).scenario(), call.limits, at("requests", i)("scenario"));
    if (!scenario.ok()) return scenario.status();
    scenarios.push_back(*std::move(scenario));
  }

  v1::ApplyBatchResponse response;
  uint64_t events_left = call.limits.events;
  for (int i = 0; i < request.requests_size(); ++i) {
    const absl::Status status =
        PlayTrial(request.requests(i), scenarios[i], call, events_left, *response.add_responses());
    if (!status.ok()) return status;
  }
  return response;
}

absl::StatusOr<v1::SimulateResponse> Simulate(const v1::SimulateRequest& request,
                                              const Call& call) {
  Checker check = CheckRequest(request, call.limits);
  Simulation simulation = ReadSimulation(request, call, check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<Scenario> scenario = ReadScenario(request.scenario(), call.limits);
  if (!scenario.ok()) return scenario.status();
  if (simulation.tallies.empty()) simulation.tallies = DefaultTallies(*scenario);

  const absl::StatusOr<Tallies> tallies = polyrules::Simulate(*scenario, simulation);
  if (!tallies.ok()) return tallies.status();
  const Ruleset& ruleset = *scenario->start.ruleset;
  v1::SimulateResponse response;
  response.set_trials(simulation.trials);
  response.set_first_trial(simulation.first_trial);
  for (size_t i = 0; i < simulation.tallies.size(); ++i) {
    WriteTally(ruleset, *simulation.tallies[i], tallies->histograms[i], *response.add_tallies());
  }
  WriteProvenance(ruleset, simulation.seed, tallies->engine, *response.mutable_provenance());
  return response;
}

}  // namespace polyrules::api
