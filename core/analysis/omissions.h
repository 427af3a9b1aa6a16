#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/state/actions.h"

namespace polyrules {

// What is asked, as far as it decides which omissions can bear on the answer.
struct Situation {
  const World& world;
  std::span<const Action> actions;
  const Unknowns* unknowns = nullptr;  // Of which the world holds one possibility.
  bool pack_is_zapped = false;         // As by a plan, which lays it out first.
};

// Something of the real games that the rules leave out. docs/limits.md lists the same.
struct Omission {
  std::string_view name;
  std::string_view sentence;  // For a reply's assumptions.
};

std::vector<Omission> AllOmissions();

// Those that can change the answer.
std::vector<Omission> OmissionsIn(const Situation& situation);

}  // namespace polyrules
