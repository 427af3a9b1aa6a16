#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Where books fade, one that has been read or changed more often goes blank.
inline constexpr int kMostBookReadings = 3;

// That a stack which could stay whole becomes one unit all the same.
constexpr Odds FusingOdds(int quantity) { return Chance(quantity, 1000); }

// Wears a new item down. A book may go blank, and what were stones may crumble.
void FuseAndDegrade(Item& item, Material old_material, bool may_fuse_by_chance, Play& play);

}  // namespace polyrules
