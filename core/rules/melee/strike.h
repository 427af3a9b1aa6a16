#pragma once

#include "core/rules/melee/round.h"
#include "core/rules/play.h"

// The hero's round of melee.

namespace polyrules {

// One that is refused is over from the start.
Round BeginRound(const Strike& action, Play& play);
// Of a round that isn't over.
void MakeNextAttack(Round& round, Play& play);

void Perform(const Strike& action, Play& play);

}  // namespace polyrules
