#pragma once

#include "core/rules/play.h"

namespace polyrules {

// What nausea does on this turn, before it counts down.
void SufferNausea(Play& play);
// A stinking monster beside the hero may bring it on.
void SmellStench(Play& play);

}  // namespace polyrules
