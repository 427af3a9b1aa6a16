#pragma once

#include <optional>
#include <vector>

#include "core/state/actions.h"

namespace polyrules::env {

// Each of the first `count` units of the type is worth `value` more than it otherwise is.
struct Want {
  ObjectId type{};
  int16_t value = 0;
  int16_t count = 0;

  bool operator==(const Want&) const = default;
};

// A start of the user's. What it leaves out, the task reads from the scenario or draws as usual.
struct Position {
  Scenario scenario;  // Of the task's ruleset, with no actions.
  // For the tasks that zap piles: stacks that a StackTable can pack, and the types that are known.
  std::vector<Place> fodder;
  std::vector<ObjectId> discovered;
  std::optional<Range> charges;
  std::optional<int> identifications;
  std::optional<int> holy_water;
  std::optional<int> potions;
  std::optional<int> fixes;
  std::optional<int> stake;
  std::optional<int> tries;
  std::vector<Want> wants;
};

}  // namespace polyrules::env
