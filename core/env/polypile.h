#pragma once

// Lay out a random inventory and zap it, for the most valuable items.

#include <memory>
#include <vector>

#include "core/env/task.h"

namespace polyrules::env {

inline constexpr int kMostPolypileCharges = 20;

struct PolypileOptions {
  int stacks = 16;
  Range charges{2, 5};
  bool hidden = false;
  int identifications = 4;
  std::vector<int> values;  // Of a unit, by type: 0 to kHighestValue.
};

// What a player of each game might want.
std::vector<int> UsualValues(const Ruleset& ruleset);

// The world has nothing in it but a hero, who has nothing.
std::unique_ptr<Task> MakePolypile(const World& world, PolypileOptions options);

}  // namespace polyrules::env
