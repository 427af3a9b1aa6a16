#include "fuzz/targets.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "core/invariants/invariants.h"
#include "fuzz/build_world.h"
#include "fuzz/checked_play.h"
#include "fuzz/choose_action.h"
#include "fuzz/input.h"
#include "server/api/json.h"
#include "server/api/read_scenario.h"
#include "server/api/rules.h"

namespace polyrules::fuzz {
namespace {

// Small, so that every run is quick.
constexpr api::Limits kLimits = {.stacks = 100,
                                 .monsters = 8,
                                 .actions = 20,
                                 .turns = 1200,
                                 .trials = 4,
                                 .events = 2000,
                                 .threads = 1};
constexpr int kMostActions = 40;
constexpr int kTrialsOfRequest = 6;
// gRPC loses the code of a longer status.
constexpr size_t kLongestError = 7000;

// A refusal must have a documented code, and be fit to print.
absl::Status CheckRefusal(const absl::Status& status) {
  const bool documented = status.ok() || absl::IsInvalidArgument(status) ||
                          absl::IsResourceExhausted(status) || absl::IsFailedPrecondition(status);
  if (documented && status.message().size() <= kLongestError &&
      std::ranges::all_of(status.message(), absl::ascii_isprint)) {
    return absl::OkStatus();
  }
  return absl::InternalError("a bad refusal: " + status.ToString());
}

absl::Status FuzzApply(const v1::ApplyRequest& request) {
  const absl::Status status = api::Apply(request, {kLimits}).status();
  if (!status.ok()) return CheckRefusal(status);
  const Scenario scenario = api::ReadScenario(request.scenario(), kLimits).value();
  // The API takes a few starts that no play reaches, such as a book read five times.
  if (!CheckWorld(scenario.start).ok()) return absl::OkStatus();
  // Few mutations leave a request valid, so each that does is played with several sets of dice.
  absl::Status fault;
  for (int trial = 0; trial < kTrialsOfRequest && fault.ok(); ++trial) {
    const size_t hash = SeedFrom(std::to_string(request.seed() + trial));
    const std::string_view choices(reinterpret_cast<const char*>(&hash), sizeof(hash));
    InputChooser chooser(choices);
    Dice dice = trial == 0 ? Dice(request.seed(), request.trial()) : Dice(chooser);
    size_t next = 0;
    fault = PlayChecked(scenario.start, dice, [&](const World&) {
      return next < scenario.actions.size() ? std::optional(scenario.actions[next++])
                                            : std::nullopt;
    });
  }
  return fault;
}

// A request without a seed would get a random one, and a finding couldn't be repeated.
template <typename Request>
Request& Seeded(Request& request, std::string_view bytes) {
  if (!request.has_seed()) request.set_seed(SeedFrom(bytes));
  return request;
}

template <typename Request, typename Use>
absl::Status WithParsed(std::string_view bytes, Use use) {
  Request request;
  return request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ? use(request)
                                                                              : absl::OkStatus();
}

}  // namespace

absl::Status FuzzRequest(std::string_view bytes) {
  if (bytes.empty()) return absl::OkStatus();
  const google::protobuf::LogSilencer silence_about_bad_utf8;
  const std::string_view wire = bytes.substr(1);
  switch (bytes.front()) {
    case 'B':
      return WithParsed<v1::ApplyBatchRequest>(wire, [&](auto& batch) {
        for (v1::ApplyRequest& request : *batch.mutable_requests()) Seeded(request, wire);
        return CheckRefusal(api::ApplyBatch(batch, {kLimits}).status());
      });
    case 'S':
      return WithParsed<v1::SimulateRequest>(wire, [&](auto& request) {
        return CheckRefusal(api::Simulate(Seeded(request, wire), {kLimits}).status());
      });
    case 'O':
      return WithParsed<v1::ListObjectsRequest>(
          wire, [](auto& request) { return CheckRefusal(api::ListObjects(request).status()); });
    case 'P':
      return WithParsed<v1::ListSpeciesRequest>(
          wire, [](auto& request) { return CheckRefusal(api::ListSpecies(request).status()); });
    default:
      return WithParsed<v1::ApplyRequest>(
          wire, [&](auto& request) { return FuzzApply(Seeded(request, wire)); });
  }
}

absl::Status FuzzJson(std::string_view bytes) {
  v1::ApplyRequest request;
  const absl::Status status = api::ReadJson(bytes, *request.mutable_scenario(), kLimits);
  if (!status.ok()) return CheckRefusal(status);
  const std::string written = api::WriteJson(request.scenario());
  v1::Scenario again;
  if (!api::ReadJson(written, again).ok() ||
      again.SerializeAsString() != request.scenario().SerializeAsString()) {
    return absl::InternalError("JSON isn't read back as it was written:\n" + written);
  }
  return FuzzApply(Seeded(request, bytes));
}

absl::Status FuzzWorld(std::string_view bytes) {
  // Each third has its own use, so that a mutation in one leaves the meaning of the others.
  const size_t third = bytes.size() / 3;
  Input for_world(bytes.substr(0, third));
  Input for_actions(bytes.substr(third, third));
  InputChooser chooser(bytes.substr(2 * third));
  Dice dice(chooser);
  int actions_left = for_actions.Between(0, kMostActions);
  return PlayChecked(BuildWorld(for_world), dice, [&](const World& world) {
    // One action after the hero's death shows that it does nothing.
    if (world.hero.dead) actions_left = std::min(actions_left, 1);
    return actions_left-- > 0 ? std::optional(ChooseAction(world, for_actions)) : std::nullopt;
  });
}

}  // namespace polyrules::fuzz
