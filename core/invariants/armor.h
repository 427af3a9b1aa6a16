#pragma once

#include "core/state/world.h"

namespace polyrules::invariants {

// Whether the tables of equipment take a worn or wielded item from a body of this species.
bool HeroSheds(const Ruleset& ruleset, const Species& form, const Item& item);
bool MonsterSheds(const Ruleset& ruleset, const Species& form, const Item& item);

}  // namespace polyrules::invariants
