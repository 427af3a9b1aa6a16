#include "core/invariants/inventory.h"

#include <algorithm>

namespace polyrules::invariants {
namespace {

ItemId IdOf(const Entry& entry) { return entry.item->id; }

}  // namespace

Inventory::Inventory(const World& world) {
  entries_.reserve(64);
  for (const Item& item : world.hero.pack) Add(world, {&item});
  for (const Item& item : world.monster_items) Add(world, {&item});
  for (const Pile& pile : world.piles) {
    int position = 0;
    for (const Item& item : pile.items) Add(world, {&item, pile.distance, position++});
  }
  std::ranges::sort(entries_, {}, IdOf);
}

Entry Inventory::Find(ItemId id) const {
  const auto found = std::ranges::lower_bound(entries_, id, {}, IdOf);
  return found != entries_.end() && IdOf(*found) == id ? *found : Entry();
}

void Inventory::Add(const World& world, const Entry& entry) {
  entries_.push_back(entry);
  for (const Item& content : world.ContentsOf(*entry.item)) Add(world, {&content});
}

}  // namespace polyrules::invariants
