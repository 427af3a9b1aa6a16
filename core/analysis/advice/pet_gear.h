#pragma once

#include <cstddef>
#include <vector>

#include "core/state/world.h"

// What a pet, the world's first monster, may destroy or drop as it changes.

namespace polyrules {

// Whether a monster that carries it may put it on after a change.
bool MayPutOn(const Ruleset& ruleset, const Item& item);

// Places in World::monster_items, in order: all that the pet wears or wields, and the most valuable
// one to three spares that it may put on. Each spare multiplies the states that it can be in, and
// the more so the more it wears.
std::vector<size_t> GearOfPet(const World& world);

// What losing it costs, where a pet is worth its difficulty.
double UsualGearValue(const Ruleset& ruleset, const Item& item);

// kCarried for all that the pet still has.
Fate FateOfGear(ItemId id, const World& world);

}  // namespace polyrules
