// Sharing out the holy water.

#pragma once

#include <optional>
#include <vector>

#include "core/analysis/plan/inventory.h"
#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// One stack after 0, 1 and 2 potions, where it can take that many.
using Dips = std::array<std::optional<Stack>, 3>;

std::vector<Dips> DipsOf(const Inventory& inventory, int potions);

struct Sharing {
  std::vector<int> potions;  // By stack.
  double value = 0;
};

// That which makes the sum of the stacks' values highest, with as few potions as that takes.
Sharing ShareHolyWater(const std::vector<Dips>& dips, int potions, StackValues& values,
                       int charges);

std::vector<Stack> AfterSharing(const std::vector<Dips>& dips, const std::vector<int>& potions);

}  // namespace polyrules::plan
