#pragma once

#include "core/state/world.h"

namespace polyrules {

// What has become of an item that the hero had on.
Fate FateOfEquipment(ItemId id, const World& world);

// Null if it is destroyed.
const Item* FindEquipment(ItemId id, const World& world);

}  // namespace polyrules
