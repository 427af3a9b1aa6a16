#pragma once

#include "core/rules/monster/reshape.h"
#include "core/rules/play.h"
// The kinds of change that a monster in the world can undergo. Each says whether it succeeded.

namespace polyrules {

bool DirectedChange(MonsterIndex index, SpeciesId form, Cause cause, Play& play,
                    Sex sex = Sex::kMayFlip);
bool RandomChange(MonsterIndex index, Cause cause, Play& play, Sex sex = Sex::kMayFlip);

// A random change, which in a game with timers is a temporary one.
bool OrdinaryChange(MonsterIndex index, Cause cause, Play& play);

// A temporary change that kills if it fails, and may shock if it doesn't.
void RoughChange(MonsterIndex index, bool by_hero, Play& play);

// A werecreature turns from one variant to the other.
void SwitchVariant(MonsterIndex index, Cause cause, Play& play);

inline constexpr Odds kMonsterShockOdds = OneIn(25);

}  // namespace polyrules
