#pragma once

#include "core/state/world.h"

namespace polyrules {

// The mean number of the hero's own moves in a turn, such as rounds of melee.
double MovesPerTurn(const World& world);

}  // namespace polyrules
