#pragma once

#include "core/rules/play.h"
// What the hero's dealings with monsters cost.

namespace polyrules {

// A living, peaceful monster that is no pet turns hostile.
void Anger(MonsterIndex index, Play& play);
void PayForAngering(Play& play);

// The hero has killed `victim`, which died as `species`.
void Blame(const Monster& victim, SpeciesId species, Play& play);

}  // namespace polyrules
