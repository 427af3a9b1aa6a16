#include "core/analysis/advice/pet_gear.h"

#include <algorithm>

#include "core/rules/body.h"

namespace polyrules {

bool MayPutOn(const Ruleset& ruleset, const Item& item) {
  const ObjectType& type = ruleset[item.type];
  return ruleset.monsters.dressing.follows_changes && item.slot == Slot::kNone && !item.dropped &&
         (type.Is(ObjectClass::kArmor) || type.Is(Tag::kWornByMonsters));
}

std::vector<size_t> GearOfPet(const World& world) {
  constexpr int64_t kMostSpares = 3;
  constexpr int64_t kFullOutfit = 5;
  const Ruleset& ruleset = *world.ruleset;
  const std::vector<Item>& items = world.monster_items;
  std::vector<size_t> gear;
  std::vector<size_t> spares;
  for (size_t i = 0; i < items.size(); ++i) {
    if (items[i].holder != 0) continue;
    if (items[i].slot != Slot::kNone) gear.push_back(i);
    if (MayPutOn(ruleset, items[i])) spares.push_back(i);
  }
  std::ranges::stable_sort(spares, {},
                           [&](size_t i) { return -UsualGearValue(ruleset, items[i]); });
  const int64_t room = std::clamp<int64_t>(kFullOutfit - std::ssize(gear), 1, kMostSpares);
  spares.resize(std::min<int64_t>(std::ssize(spares), room));
  gear.insert(gear.end(), spares.begin(), spares.end());
  std::ranges::sort(gear);
  return gear;
}

double UsualGearValue(const Ruleset& ruleset, const Item& item) {
  constexpr double kPlainPointOfArmor = 0.1;
  constexpr double kMagical = 4;
  constexpr double kWorthAWish = 15;
  const ObjectType& type = ruleset[item.type];
  double value =
      kPlainPointOfArmor * std::max(1, type.armor_bonus) + std::max<int>(0, item.enchantment);
  if (type.Is(Tag::kMagical) && !type.Is(Tag::kCursesItself)) value += kMagical;
  if (item.IsArtifact() || DragonOf(ruleset, item) != SpeciesId::kNone ||
      item.type == ruleset.known_objects.amulet_of_life_saving) {
    value += kWorthAWish;
  }
  return value;
}

Fate FateOfGear(ItemId id, const World& world) {
  const auto item = std::ranges::find(world.monster_items, id, &Item::id);
  if (item != world.monster_items.end()) return item->dropped ? Fate::kDropped : Fate::kCarried;
  const bool fell = std::ranges::any_of(world.piles, [id](const Pile& pile) {
    return std::ranges::count(pile.items, id, &Item::id) > 0;
  });
  return fell ? Fate::kDropped : Fate::kDestroyed;
}

}  // namespace polyrules
