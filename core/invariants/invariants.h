#pragma once

#include <span>

#include "absl/status/status.h"
#include "core/state/events.h"

// What must hold whatever the dice say. It is stated apart from core/rules and includes nothing of
// it, so that a slip there isn't repeated here. docs/rules/ lists the invariants.
namespace polyrules {

// One action, with all of its events.
struct Step {
  const World& before;
  const Action& action;
  std::span<const Event> events;
  const World& after;
};

// Each fails with the first invariant that is broken. CheckStep expects a start that CheckWorld
// passes, and checks the end with it too.
absl::Status CheckWorld(const World& world);
absl::Status CheckStep(const Step& step);

}  // namespace polyrules
