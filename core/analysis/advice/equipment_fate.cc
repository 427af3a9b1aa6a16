#include "core/analysis/advice/equipment_fate.h"

#include <algorithm>
#include <vector>

namespace polyrules {

Fate FateOfEquipment(ItemId id, const World& world) {
  const std::vector<Item>& pack = world.hero.pack;
  if (const auto item = std::ranges::find(pack, id, &Item::id); item != pack.end()) {
    if (item->merged) return Fate::kMerged;
    return item->IsEquipped() ? Fate::kWorn : Fate::kCarried;
  }
  const bool fell = std::ranges::count(world.piles.front().items, id, &Item::id) > 0;
  return fell ? Fate::kDropped : Fate::kDestroyed;
}

const Item* FindEquipment(ItemId id, const World& world) {
  for (const std::vector<Item>* const items : {&world.hero.pack, &world.piles.front().items}) {
    if (const auto item = std::ranges::find(*items, id, &Item::id); item != items->end())
      return &*item;
  }
  return nullptr;
}

}  // namespace polyrules
