#pragma once

#include <span>
#include <vector>

#include "core/state/actions.h"

namespace polyrules::env {

// The pet's rule of thumb: for 0 to `tries` tries left, the least value that is worth keeping. That
// is what going on would give if every try drew a fresh form, and no form resisted. `values` are by
// species.
std::vector<double> PetThresholds(World world, Source source, std::span<const int> values,
                                  int tries);

}  // namespace polyrules::env
