#pragma once

#include "core/rules/melee/contact.h"

// An attack hits if a d20 is less than its aim.

namespace polyrules {

// What every attack of a round against this monster has.
int SharedAim(MonsterIndex target, const World& world);

// Rolls the die. A paralysed target may then recover.
bool Hits(const Contact& contact, Round& round, Play& play);

// Whether a weapon's blessing counts against this species.
bool FearsBlessings(const Species& species);

}  // namespace polyrules
