#pragma once

#include "core/rules/play.h"
// What experience levels give the hero's natural body.

namespace polyrules {

// The sums of fresh gains for each level from 1 to the hero's.
int HitPointsFromLevels(Play& play);
int EnergyFromLevels(Play& play);

// What a troll's revival takes with a level.
int HitPointsOfLostLevel(int level, Play& play);
int EnergyOfLostLevel(int level, Play& play);

}  // namespace polyrules
