// Sharing out the holy water.

#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/analysis/plan/observer.h"

namespace polyrules::plan {

// One stack after 0, 1 and 2 potions, where it can take that many.
using Dips = std::array<std::optional<Stack>, 3>;

std::vector<Dips> DipsOf(const Inventory& inventory, Observer& observer, int potions);

// The potions for each stack that make the sum of the values highest, and no more than that takes.
std::vector<int> ShareHolyWater(const std::vector<Dips>& dips, int potions,
                                absl::FunctionRef<double(Kind)> value_of);

std::vector<Stack> AfterSharing(const std::vector<Dips>& dips, const std::vector<int>& potions);

}  // namespace polyrules::plan
