// An amulet that undoes a death. Advice counts such a death as one, since it costs the amulet.
#pragma once

#include "core/state/world.h"

namespace polyrules {

// The one that the hero wears, or null.
inline const Item* WornSaviour(const World& world) {
  const KnownObjects& known = world.ruleset->known_objects;
  const Item* const amulet = world.hero.Worn(Slot::kAmulet);
  const bool saves = amulet != nullptr && (amulet->type == known.amulet_of_life_saving ||
                                           amulet->type == known.amulet_of_second_chance ||
                                           amulet->type == known.amulet_versus_stone);
  return saves ? amulet : nullptr;
}

inline void RemoveSaviour(World& world) {
  std::vector<Item>& pack = world.hero.pack;
  if (const Item* const amulet = WornSaviour(world))
    pack.erase(pack.begin() + (amulet - pack.data()));
}

}  // namespace polyrules
