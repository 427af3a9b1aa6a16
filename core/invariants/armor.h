#ifndef POLYRULES_CORE_INVARIANTS_ARMOR_H_
#define POLYRULES_CORE_INVARIANTS_ARMOR_H_

#include "core/state/world.h"

namespace polyrules::invariants {

// Whether the tables of equipment take a worn or wielded item from a body of this species.
bool HeroSheds(const Ruleset& ruleset, const Species& form, const Item& item);
bool MonsterSheds(const Ruleset& ruleset, const Species& form, const Item& item);

}  // namespace polyrules::invariants

#endif  // POLYRULES_CORE_INVARIANTS_ARMOR_H_
