#pragma once

// What an agent is shown of a stash.

#include <span>
#include <string>

#include "core/env/spaces.h"
#include "core/env/stash/state.h"
#include "core/env/stash/tiers.h"

namespace polyrules::env::stash {

Spaces SpacesOf(const Tier& tier, const Tables& tables);
void Observe(const State& state, const Spaces& spaces, std::span<int16_t> row);
std::string Render(const State& state);

}  // namespace polyrules::env::stash
