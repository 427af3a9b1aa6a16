#pragma once

#include "core/rules/item/haze.h"
#include "core/rules/play.h"

namespace polyrules {

// A turn passes for the Treasury of Proteus in the hero's pack, which now and then polymorphs what
// it holds.
void TickTreasury(HazeClock& haze, Play& play);

}  // namespace polyrules
