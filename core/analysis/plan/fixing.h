// Sharing out the restore ability, among stacks that may not all be identified.

#pragma once

#include <span>
#include <vector>

#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

// The unidentified stacks that fixing may gain from, the most promising first.
std::vector<uint32_t> DoubtfulFixes(const Kinds& kinds, std::span<const Stack> stacks);

// The stacks that are known to gain, and then the doubtful ones, while the potions last.
std::vector<uint32_t> ChooseFixes(const Kinds& kinds, std::span<const Stack> stacks);

}  // namespace polyrules::plan
