#pragma once

#include "core/rules/play.h"
// How hit points and energy return, a turn at a time.

namespace polyrules {

// Whether being stressed could change what this turn restores. Weighing the pack is slow.
bool StressMatters(const World& world);

void RegainHitPoints(bool stressed, Play& play);
void RegainEnergy(bool stressed, Play& play);

}  // namespace polyrules
