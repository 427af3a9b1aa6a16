#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Gives a new statue, figurine, tin or egg its species.
void RollSpecies(Item& item, Play& play);

// The same for an egg that the hero laid, which stays the hero's if it gets a species.
void RollHeroEgg(Item& egg, Play& play);

// A queen bee or winged gargoyle lays her own kind only this often.
inline constexpr Odds kNobleEggOdds = OneIn(77);

}  // namespace polyrules
