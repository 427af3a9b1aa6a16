#include "core/rules/order.h"

#include <algorithm>
#include <tuple>
#include <vector>

namespace polyrules {
namespace {

// A stable sort of what is nearly in order. std::stable_sort would allocate.
template <typename Place>
void SortBy(std::vector<Item>& items, Place place) {
  for (auto item = std::ranges::is_sorted_until(items, {}, place); item != items.end(); ++item) {
    std::rotate(std::ranges::upper_bound(items.begin(), item, place(*item), {}, place), item,
                item + 1);
  }
}

}  // namespace

void KeepInOrder(World& world) {
  SortBy(world.hero.pack, [](const Item& item) {
    if (item.slot == Slot::kNone) return 3;
    return item.IsHeld() ? 1 + static_cast<int>(item.slot == Slot::kOffhand) : 0;
  });
  SortBy(world.monster_items, [](const Item& item) {
    return std::tuple(item.holder, bool{item.dropped}, item.slot == Slot::kNone,
                      item.slot == Slot::kWeapon);
  });
}

}  // namespace polyrules
