#ifndef POLYRULES_CORE_ANALYSIS_ADVICE_EQUIPMENT_FATE_H_
#define POLYRULES_CORE_ANALYSIS_ADVICE_EQUIPMENT_FATE_H_

#include "core/state/world.h"

namespace polyrules {

// What has become of an item that the hero had on.
Fate FateOfEquipment(ItemId id, const World& world);

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_ADVICE_EQUIPMENT_FATE_H_
