#include "core/analysis/plan/treasure.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/text/label.h"

namespace polyrules::plan {
namespace {

// A fifth for one type takes in a lamp, a bag or a gray stone.
constexpr double kSuspectedForOne = 0.195;
constexpr double kSuspectedForAny = 0.395;
// A scroll of which nothing is known is often a treasure, but so is what a zap makes of it.
constexpr double kTimesItsClass = 2;
// That of a grown dragon.
constexpr int kStrongLevel = 15;

double ShareOfTreasures(const Ruleset& ruleset, ObjectClass object_class) {
  double all = 0;
  double treasures = 0;
  for (const ObjectType& type : ruleset.objects) {
    if (!type.Is(object_class)) continue;
    all += type.frequency;
    if (type.treasure != Treasure::kNone && type.treasure != Treasure::kStaple)
      treasures += type.frequency;
  }
  return all > 0 ? treasures / all : 0;
}

}  // namespace

Treasure TreasureOf(const Ruleset& ruleset, const Item& item) {
  const KnownObjects& known = ruleset.known_objects;
  // A marker takes only one recharging.
  if (item.type == known.magic_marker && item.recharged > 0 && item.charges <= 0)
    return Treasure::kNone;
  const Treasure of_type = ruleset[item.type].treasure;
  if (of_type != Treasure::kNone && of_type != Treasure::kStaple) return of_type;
  if (item.scales != ObjectId::kNone) return Treasure::kDragonArmor;
  if (item.enchantment >= kGoodEnchantment) return Treasure::kWellEnchanted;
  if (item.type == known.potion_of_water && item.buc != Buc::kUncursed) return Treasure::kHolyWater;
  const bool cures_stoning =
      item.type == known.corpse && item.species == ruleset.known_species.lizard;
  return cures_stoning ? Treasure::kLifesaver : Treasure::kNone;
}

bool MakesStrongPet(const Ruleset& ruleset, const Item& item) {
  return item.type == ruleset.known_objects.figurine && ruleset[item.species].level >= kStrongLevel;
}

std::optional<Suspicion> Suspect(const Ruleset& ruleset,
                                 std::span<const Possibility> possibilities) {
  Suspicion suspicion;
  double total = 0;
  double greatest = 0;
  for (const auto& [item, share] : possibilities) {
    total += share;
    if (TreasureOf(ruleset, item) == Treasure::kNone) continue;
    suspicion.chance += share;
    if (share <= greatest) continue;
    greatest = share;
    suspicion.likeliest = item.type;
  }
  if (greatest == 0) return std::nullopt;
  suspicion.chance /= total;
  const bool is_likely =
      greatest > kSuspectedForOne * total ||
      (suspicion.chance > kSuspectedForAny &&
       suspicion.chance >
           kTimesItsClass * ShareOfTreasures(ruleset, ruleset[suspicion.likeliest].object_class));
  return is_likely ? std::optional(suspicion) : std::nullopt;
}

ObjectId TreasureHintedAt(const Ruleset& ruleset, std::string_view label,
                          std::span<const Possibility> possibilities) {
  if (label.empty()) return ObjectId::kNone;
  // Words are believed even of a type that the game never leaves lying about.
  const ObjectType& own = ruleset[possibilities.front().item.type];
  for (size_t i = 1; i < ruleset.objects.size(); ++i) {
    const ObjectType& type = ruleset.objects[i];
    const Item item{.type = static_cast<ObjectId>(i)};
    const bool looks_alike = type.Is(own.object_class) && type.shuffle_group == own.shuffle_group &&
                             (!type.shuffle_group.empty() || type.appearance == own.appearance);
    // The means of polymorph are as dear.
    const bool is_dear = TreasureOf(ruleset, item) != Treasure::kNone || type.Is(Tag::kForbidden);
    if (looks_alike && is_dear && HintsAt(label, type)) return item.type;
  }
  const int price = PriceIn(label);
  std::vector<Possibility> at_price;
  for (const Possibility& one : possibilities) {
    if (price > 0 && ruleset[one.item.type].price == price) at_price.push_back(one);
  }
  return Suspect(ruleset, at_price).value_or(Suspicion{}).likeliest;
}

bool IsSurelyWater(const Ruleset& ruleset, std::span<const Possibility> possibilities) {
  return possibilities.size() == 1 &&
         possibilities.front().item.type == ruleset.known_objects.potion_of_water;
}

bool HintsAtHolyWater(const Ruleset& ruleset, std::string_view label,
                      std::span<const Possibility> possibilities) {
  const Item& item = possibilities.front().item;
  const bool is_water = IsSurelyWater(ruleset, possibilities);
  return ruleset[item.type].Is(ObjectClass::kPotion) &&
         std::ranges::any_of(WordsOfLabel(label), [&](const std::string& word) {
           return word == "holy" || word == "unholy" || word == "hw" || word == "uhw" ||
                  (is_water && (word == "blessed" || word == "cursed"));
         });
}

}  // namespace polyrules::plan
