#pragma once

#include "core/rules/play.h"

namespace polyrules {

// What a blow that has hit takes from a living monster, up to all that it has. Without a weapon it
// is a fist's. It is 0 only where the monster needs a better weapon.
int RollBlow(const Item* weapon, const Monster& target, Play& play);

// What rings of increase damage add, worn or eaten.
int64_t DamageFromRings(const World& world);

}  // namespace polyrules
