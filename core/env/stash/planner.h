#pragma once

#include <cstdint>
#include <span>

#include "core/env/stash/state.h"

namespace polyrules::env::stash {

// A good move for a stash of any size, from what the player knows. `move` starts as all kKeep.
// docs/stash.md has the method.
void Plan(const State& state, std::span<uint8_t> move);

}  // namespace polyrules::env::stash
