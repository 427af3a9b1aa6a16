#include "core/state/hero.h"

#include <algorithm>

namespace polyrules {
namespace {

template <typename Items, typename Test>
auto* First(Items& items, Test test) {
  const auto found = std::ranges::find_if(items, test);
  return found == items.end() ? nullptr : &*found;
}

auto WornIn(Slot slot) {
  return [slot](const Item& item) { return item.slot == slot && !item.merged; };
}

}  // namespace

int Hero::TimesEaten(SpeciesId species) const {
  const auto* entry = First(eaten, [&](const auto& meal) { return meal.first == species; });
  return entry != nullptr ? entry->second : 0;
}

int Hero::ArmorBonusOf(SpeciesId body) const {
  const auto* entry = First(armor_bonuses, [&](const auto& bonus) { return bonus.first == body; });
  return entry != nullptr ? entry->second : 0;
}

const Item* Hero::RingOn(Hand hand) const {
  return First(pack, [hand](const Item& item) { return item.hand == hand; });
}

int StartingSins(const Hero& hero) {
  const bool damned = hero.race->kin == Trait::kVampire && hero.alignment == Alignment::kChaotic &&
                      !hero.Is(Nature::kNecromancer);
  return hero.role->starting_sins + (damned ? 5 : 0);
}

Item* Hero::Worn(Slot slot) { return First(pack, WornIn(slot)); }

const Item* Hero::Worn(Slot slot) const { return First(pack, WornIn(slot)); }

bool Hero::Wears(ObjectId type) const {
  return std::ranges::any_of(
      pack, [&](const Item& item) { return item.type == type && item.GivesPowers(); });
}

Item* Hero::Find(ItemId id) {
  return First(pack, [&](const Item& item) { return item.id == id; });
}

}  // namespace polyrules
