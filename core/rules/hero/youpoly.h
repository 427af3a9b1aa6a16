#pragma once

#include "core/rules/play.h"

namespace polyrules {

// The energy that a Doppelganger needs to change at all.
inline constexpr int kDoppelgangerCost = 20;

void Perform(const Youpoly& action, Play& play);

}  // namespace polyrules
