#include "core/rules/hero/load.h"

#include <algorithm>
#include <array>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

constexpr int kHumanWeight = 1450;

// Strength on a scale of 3 to 25.
int Condensed(int strength) {
  if (strength <= 18) return strength;
  if (strength < 50) return 19;
  return strength < 100 ? 20 : std::max(21, strength - 100);
}

int ScaledToForm(int capacity, const Species& form, int most) {
  if (form.symbol == kNymphClass) return most;
  if (form.weight == 0) return capacity * SizeNumber(form.size) / 2;
  if (form.Is(Trait::kStrong) && form.weight <= kHumanWeight) return capacity;
  return capacity * form.weight / kHumanWeight;
}

int Density(Material material) {
  using enum Material;
  switch (material) {
    case kPaper: return 5;
    case kWax:
    case kLeather: return 15;
    case kDragonHide:
    case kPlastic: return 20;
    case kBone: return 25;
    case kWood: return 30;
    case kMithril: return 50;
    case kGemstone: return 55;
    case kGlass: return 60;
    case kMetal:
    case kMineral: return 70;
    case kIron: return 80;
    case kCopper: return 85;
    case kSilver: return 90;
    case kGold:
    case kPlatinum: return 120;
    default: return 10;
  }
}

int UnitWeight(const Item& item, const Ruleset& ruleset) {
  constexpr std::array kLightestStatues = {100, 300, 500, 700, 900, 1500};
  const CapacityRules& rules = ruleset.hero.capacity;
  const ObjectType& type = ruleset[item.type];
  const Species& species = ruleset[item.species];
  if (item.type == ruleset.known_objects.corpse) return species.weight;
  if (item.type == ruleset.known_objects.statue) {
    if (item.species == SpeciesId::kNone) return type.weight;
    return std::max(species.weight * 3 / 2,
                    rules.has_least_weights ? kLightestStatues[Index(species.size)] : 0);
  }
  int weight = type.weight;
  // Where the material goes with a shuffled look, it is the type's own.
  if (item.material != type.material &&
      ruleset.shuffled_materials[Index(type.object_class)].empty()) {
    weight = weight * Density(item.material) / Density(type.material);
  }
  const bool eased =
      rules.worn_armor_is_lighter && item.GivesPowers() && type.Is(ObjectClass::kArmor);
  return eased ? (3 * weight + 3) / 4 : weight;
}

}  // namespace

int64_t WeightOf(const Item& item, const World& world, bool contained) {
  const Ruleset& ruleset = *world.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  if (ruleset[item.type].Is(ObjectClass::kCoin)) {
    return std::max<int64_t>((int64_t{item.quantity} + 50) / 100,
                             contained && ruleset.hero.capacity.has_least_weights ? 1 : 0);
  }
  const int64_t each = UnitWeight(item, ruleset);
  if (each == 0 && item.type != known.corpse && item.content_count == 0)
    return (int64_t{item.quantity} + 1) / 2;
  int64_t held = 0;
  for (const Item& content : world.ContentsOf(item))
    held += WeightOf(content, world, /*contained=*/true);
  if (item.type == known.bag_of_holding) {
    const int eased_by = item.IsBlessed() ? 4 : 2;
    held = item.IsCursed() ? std::min<int64_t>(2 * held, kLargestStat)
                           : (held + eased_by - 1) / eased_by;
  }
  return each * item.quantity * (100 - item.percent_eaten) / 100 + held;
}

int CarryingCapacity(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const CapacityRules& rules = ruleset.hero.capacity;
  const Hero& hero = world.hero;
  int capacity = rules.factor * (Condensed(Effective(world, Attribute::kStr)) +
                                 Effective(world, Attribute::kCon)) +
                 50;
  if (hero.form) capacity = ScaledToForm(capacity, ruleset[hero.form->species], rules.most);
  const std::optional<MonsterIndex> steed = SteedOf(world);
  const bool is_borne = hero.Has(Power::kLevitation) ||
                        (steed && ruleset[world.monsters[*steed].species].Is(Trait::kStrong));
  capacity = is_borne ? rules.most : std::min(capacity, rules.most);
  if (SuffersAdversity(world)) capacity = capacity * 3 / 4;
  const int percent = 100 + 5 * RingBonus(hero, ruleset.known_objects.ring_of_carrying);
  return std::max(capacity * percent / 100, rules.least) * hero.race->capacity_halves / 2;
}

int64_t PackWeight(const World& world) {
  int64_t weight = world.hero.unlisted_weight;
  for (const Item& item : world.hero.pack) weight += WeightOf(item, world);
  return weight;
}

Encumbrance EncumbranceOf(int64_t weight, int capacity) {
  const int64_t excess = weight - capacity;
  if (excess <= 0) return Encumbrance::kUnencumbered;
  if (capacity <= 1) return Encumbrance::kOverloaded;
  return static_cast<Encumbrance>(
      std::min<int64_t>(2 * excess / capacity + 1, Index(Encumbrance::kOverloaded)));
}

Encumbrance EncumbranceOf(const World& world) {
  const int64_t weight = PackWeight(world);
  return weight > 0 ? EncumbranceOf(weight, CarryingCapacity(world)) : Encumbrance::kUnencumbered;
}

}  // namespace polyrules
