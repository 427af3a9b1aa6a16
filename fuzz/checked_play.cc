#include "fuzz/checked_play.h"

#include <string>

#include "absl/strings/str_format.h"
#include "core/invariants/invariants.h"
#include "core/rules/apply.h"
#include "server/api/json/json.h"
#include "server/api/write/event.h"
#include "server/api/write/state.h"
#include "testing/round_trip.h"

namespace polyrules::fuzz {
namespace {

absl::Status Explain(const absl::Status& fault, const World& world, const std::string& context) {
  v1::Scenario state;
  api::WriteWorld(world, state);
  return absl::InternalError(
      absl::StrFormat("%s\n%s\n%s", fault.message(), context, api::WriteJson(state)));
}

absl::Status Explain(const absl::Status& fault, const Step& step) {
  std::string context =
      "in the action " +
      std::string(v1::Action::descriptor()->field(static_cast<int>(step.action.index()))->name()) +
      ", with the events\n";
  for (const Event& event : step.events) {
    v1::Event written;
    api::WriteEvent(*step.before.ruleset, event, written);
    context += written.ShortDebugString() + "\n";
  }
  return Explain(fault, step.before, context + "from the state");
}

}  // namespace

absl::Status PlayChecked(World world, Dice& dice,
                         absl::FunctionRef<std::optional<Action>(const World&)> next) {
  EventLog log;
  Play play(world, dice, &log);
  Begin(play);
  absl::Status status = CheckWorld(world);
  if (!status.ok()) return Explain(status, world, "at the start");

  World before;
  for (std::optional<Action> action; (action = next(world)); ++play.action) {
    before = world;
    log.events.clear();
    Apply(*action, play);
    const Step step{before, *action, log.events, world};
    status = CheckStep(step);
    if (!status.ok()) return Explain(status, step);
  }
  status = api::CheckRoundTrip(world);
  return status.ok() ? status : Explain(status, world, "in the state");
}

}  // namespace polyrules::fuzz
