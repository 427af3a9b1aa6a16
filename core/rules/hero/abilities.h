#pragma once

#include <optional>

#include "core/rules/play.h"
// What forms can do at will.

namespace polyrules {

void Perform(const LayEgg& action, Play& play);
void Perform(const ShedBall& action, Play& play);

// The energy that a power of this form costs the hero; nothing where that varies.
std::optional<int> EnergyFor(const Command& command, SpeciesId form, const World& world);

}  // namespace polyrules
