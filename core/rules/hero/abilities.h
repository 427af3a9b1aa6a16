#pragma once

#include "core/rules/play.h"
// What forms can do at will.

namespace polyrules {

void Perform(const LayEgg& action, Play& play);
void Perform(const ShedBall& action, Play& play);

}  // namespace polyrules
