
#include "core/rules/apply.h"

#include <algorithm>
#include <vector>

#include "absl/random/random.h"
#include "absl/strings/str_format.h"
#include "core/analysis/draw_unknowns.h"
#include "core/error_details.h"
#include "server/api/read/request.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/rpc/trial.h"
#include "server/api/write/event.h"
#include "server/api/write/provenance.h"
#include "server/api/write/state.h"

namespace polyrules::api {
namespace {

struct Start {
  Scenario scenario;
  Knowledge knowledge;
};

// The reply gains its assumptions.
absl::StatusOr<Start> ReadStart(const v1::Scenario& message, const Path& at, const Call& call,
                                Usage& usage, v1::ApplyResponse& out) {
  Notes notes{.usage = usage, .cancelled = &call.cancelled};
  absl::StatusOr<Scenario> scenario = ReadScenario(message, call.limits, at, notes);
  if (!scenario.ok()) return scenario.status();
  usage = notes.usage;
  Explain(Playing(*scenario), notes, out);
  return Start{*std::move(scenario), std::move(notes.knowledge)};
}

absl::Status PlayTrial(const v1::ApplyRequest& request, Start& start, const Call& call,
                       uint64_t& events_left, v1::ApplyResponse& out) {
  const uint64_t seed = SeedOf(request);
  Scenario& scenario = start.scenario;
  World& world = scenario.start;
  Dice dice(seed, request.trial());
  DrawUnknowns(scenario.unknowns, world, dice);
  start.knowledge.Bind(world);
  absl::Status status = PlayActions(scenario.actions, world, dice, call, events_left,
                                    request.omit_events() ? nullptr : out.mutable_events());
  if (!status.ok()) return status;
  WriteWorld(world, *out.mutable_end_state(), start.knowledge);
  WriteProvenance(*world.ruleset, seed, v1::ENGINE_SCALAR, *out.mutable_provenance());
  if (call.trials != nullptr) ++*call.trials;
  return status;
}

template <typename Request, typename Response>
absl::StatusOr<Response> Returned(absl::Status (*into)(const Request&, const Call&, Response&),
                                  const Request& request, const Call& call) {
  Response response;
  absl::Status status = into(request, call, response);
  if (!status.ok()) return status;
  return response;
}

}  // namespace

uint64_t RandomSeed() {
  thread_local absl::BitGen generator;
  // A client that holds numbers as doubles can send this back unharmed.
  return absl::Uniform(generator, uint64_t{0}, uint64_t{1} << 53);
}

absl::Status PlayActions(std::span<const Action> actions, World& world, Dice& dice,
                         const Call& call, uint64_t& events_left,
                         google::protobuf::RepeatedPtrField<v1::Event>* events) {
  constexpr size_t kUsualEvents = 32;
  constexpr int kEventsPerPoll = 1024;
  EventLog log{.limit = events_left};
  if (events != nullptr) log.events.reserve(kUsualEvents);
  Play play(world, dice, events == nullptr ? nullptr : &log);
  play.interrupt = &call.cancelled;
  if (!play.ShouldStop()) PlayOut(actions, play);
  if (log.overflowed) {
    return LimitError(
        "events",
        absl::StrFormat("past the limit on events, which is %d; omit_events leaves them out",
                        call.limits.events));
  }
  if (play.abandoned) return absl::CancelledError("the call was cancelled");
  if (events == nullptr) return absl::OkStatus();
  events_left -= log.events.size();
  events->Reserve(static_cast<int>(log.events.size()));
  for (const Event& event : log.events) {
    WriteEvent(*world.ruleset, event, *events->Add());
    if (events->size() % kEventsPerPoll == 0 && call.cancelled && call.cancelled())
      return absl::CancelledError("the call was cancelled");
  }
  return absl::OkStatus();
}

absl::Status ApplyInto(const v1::ApplyRequest& request, const Call& call,
                       v1::ApplyResponse& response) {
  if (const Checker check = CheckRequest(request, call.limits); !check.ok()) return check.status();
  Usage usage;
  absl::StatusOr<Start> start = ReadStart(request.scenario(), {}, call, usage, response);
  if (!start.ok()) return start.status();
  uint64_t events_left = call.limits.events;
  return PlayTrial(request, *start, call, events_left, response);
}

absl::Status ApplyBatchInto(const v1::ApplyBatchRequest& request, const Call& call,
                            v1::ApplyBatchResponse& response) {
  Checker check = CheckRequest(request, call.limits);
  const Path at;
  for (int i = 0; i < request.requests_size(); ++i)
    check.NoUnknownFields(request.requests(i), at("requests", i));
  if (!check.ok()) return check.status();

  // All are read before any is played, so that a fault in the last is reported at once.
  std::vector<Start> starts;
  starts.reserve(std::min<uint64_t>(request.requests_size(), call.limits.actions));
  Usage usage;
  for (int i = 0; i < request.requests_size(); ++i) {
    if (call.cancelled && call.cancelled()) return absl::CancelledError("the call was cancelled");
    absl::StatusOr<Start> start =
        ReadStart(request.requests(i).scenario(), at("requests", i)("scenario"), call, usage,
                  *response.add_responses());
    if (!start.ok()) return start.status();
    starts.push_back(*std::move(start));
  }
  uint64_t events_left = call.limits.events;
  absl::Status status;
  for (int i = 0; i < request.requests_size() && status.ok(); ++i) {
    status = PlayTrial(request.requests(i), starts[i], call, events_left,
                       *response.mutable_responses(i));
  }
  return status;
}

absl::StatusOr<v1::ApplyResponse> Apply(const v1::ApplyRequest& request, const Call& call) {
  return Returned(ApplyInto, request, call);
}

absl::StatusOr<v1::ApplyBatchResponse> ApplyBatch(const v1::ApplyBatchRequest& request,
                                                  const Call& call) {
  return Returned(ApplyBatchInto, request, call);
}

}  // namespace polyrules::api
