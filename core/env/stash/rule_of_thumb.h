#pragma once

#include <cstdint>
#include <span>

#include "core/env/stash/state.h"

namespace polyrules::env::stash {

// The strongest short rule that has been found. `move` starts as all kKeep.
void FollowRuleOfThumb(const State& state, std::span<uint8_t> move);

}  // namespace polyrules::env::stash
