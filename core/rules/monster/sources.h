#pragma once

#include "core/rules/play.h"

namespace polyrules {

inline bool CanMove(const Species& form) { return form.speed > 0; }

// The steed's part, as the hero rides onto a polymorph trap.
void RideOntoTrap(MonsterIndex steed, Play& play);

void Perform(const PolymorphMonster& action, Play& play);

}  // namespace polyrules
