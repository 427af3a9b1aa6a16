#include "core/rules/hero/load.h"

#include <algorithm>
#include <array>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

constexpr int kHumanWeight = 1450;

int CarryingStrength(const World& world) {
  const Hero& hero = world.hero;
  const KnownObjects& known = world.ruleset->known_objects;
  if (!world.ruleset->hero.capacity.gauntlets_add_enchantment) {
    return Effective(world, Attribute::kStr);
  }
  const bool gauntlets = hero.Wears(known.gauntlets_of_power);
  int strength = hero.body().attributes[Attribute::kStr];
  if (gauntlets != hero.Wears(known.robe_of_weakness)) {
    strength = gauntlets ? kStrength18Full + hero.Worn(Slot::kGloves)->enchantment : 3;
  }
  return std::clamp(strength + ItemBonus(world, Attribute::kStr), 3, kStrength25);
}

// Strength on a scale of 3 to 25.
int Condensed(int strength) {
  if (strength <= 18) return strength;
  if (strength < 50) return 19;
  return strength < 100 ? 20 : std::max(21, strength - 100);
}

int ScaledToForm(int capacity, const Species& form, int most) {
  constexpr std::array kSizeNumbers = {0, 1, 2, 3, 4, 7};
  if (form.symbol == kNymphClass) return most;
  if (form.weight == 0) return capacity * kSizeNumbers[Index(form.size)] / 2;
  if (form.Is(Trait::kStrong) && form.weight <= kHumanWeight) return capacity;
  return capacity * form.weight / kHumanWeight;
}

int64_t WeightOf(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  if (ruleset[item.type].Is(ObjectClass::kCoin)) return (int64_t{item.quantity} + 50) / 100;
  int64_t each = ruleset[item.type].weight;
  if (item.type == known.corpse) each = ruleset[item.species].weight;
  if (item.type == known.statue && item.species != SpeciesId::kNone) {
    each = ruleset[item.species].weight * 3 / 2;
  }
  int64_t held = 0;
  for (const Item& content : world.ContentsOf(item)) held += WeightOf(content, world);
  if (item.type == known.bag_of_holding) {
    const int eased_by = item.IsBlessed() ? 4 : 2;
    held = item.IsCursed() ? std::min<int64_t>(2 * held, kLargestStat)
                           : (held + eased_by - 1) / eased_by;
  }
  return each * item.quantity * (100 - item.percent_eaten) / 100 + held;
}

}  // namespace

int CarryingCapacity(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const CapacityRules& rules = ruleset.hero.capacity;
  const Hero& hero = world.hero;
  int capacity =
      rules.factor * (Condensed(CarryingStrength(world)) + Effective(world, Attribute::kCon)) + 50;
  if (hero.form) capacity = ScaledToForm(capacity, ruleset[hero.form->species], rules.most);
  capacity = hero.Has(Power::kLevitation) ? rules.most : std::min(capacity, rules.most);
  int percent = 100;
  for (const Item& item : hero.pack) {
    if (item.type == ruleset.known_objects.ring_of_carrying && item.GivesPowers()) {
      percent += 5 * item.enchantment;
    }
  }
  return std::max(capacity * percent / 100, rules.least) * hero.race->capacity_halves / 2;
}

int64_t PackWeight(const World& world) {
  int64_t weight = 0;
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

bool IsStressed(const World& world) {
  const int64_t weight = PackWeight(world);
  return weight > 0 && EncumbranceOf(weight, CarryingCapacity(world)) >= Encumbrance::kStressed;
}

}  // namespace polyrules
