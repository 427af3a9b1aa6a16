#pragma once

#include "core/rules/play.h"

// The monsters that the hero is in touch with: a steed, and one that a form holds.

namespace polyrules {

// Whether a hero of this form can sit on a steed. kNone, the natural body, always can.
bool CanRide(const Ruleset& ruleset, SpeciesId form);

// Whether the form has an attack that takes hold of a monster.
bool CanHold(const Species& form);

// The hero gets off a steed, unhurt, and lets go of a monster, wherever that can't go on.
void LetGoIfUnable(Play& play);

// After a monster's change: a saddle that no longer fits falls, and its rider with it.
void ShedSaddle(MonsterIndex index, Play& play);

}  // namespace polyrules
