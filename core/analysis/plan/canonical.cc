#include "core/analysis/plan/canonical.h"

#include <algorithm>
#include <limits>

#include "core/analysis/plan/treasure.h"

namespace polyrules::plan {
namespace {

// The highest threshold that `value` meets, or else a number below them all.
template <typename Number>
Number Threshold(Number value, const std::vector<int>& thresholds, int further) {
  if (thresholds.empty() && further == 0) return 0;
  int met = -1 - std::numeric_limits<Number>::max();
  if (further != 0 && further <= value) met = further;
  for (const int threshold : thresholds) {
    if (threshold <= value) met = std::max(met, threshold);
  }
  return static_cast<Number>(met);
}

}  // namespace

Canonicaliser::Canonicaliser(const Ruleset& ruleset, const Objective& objective)
    : ruleset_(ruleset), objective_(objective), may_be_wanted_(ruleset.objects.size()) {
  for (const Want& want : objective.wants) {
    const WantedItems& wanted = want.items;
    if (wanted.least_charges) charges_.push_back(*wanted.least_charges);
    if (wanted.least_enchantment) enchantments_.push_back(*wanted.least_enchantment);
    if (wanted.species != SpeciesId::kNone) species_.push_back(wanted.species);
    const WantedItems by_type{.type = wanted.type, .object_class = wanted.object_class};
    for (size_t i = 1; i < may_be_wanted_.size(); ++i) {
      if (by_type.Matches(ruleset, {.type = static_cast<ObjectId>(i)})) may_be_wanted_[i] = true;
    }
  }
  for (size_t i = 1; i < may_be_wanted_.size(); ++i) {
    ObjectId& unwanted = unwanted_[Index(ruleset.objects[i].object_class)];
    if (unwanted == ObjectId::kNone && !may_be_wanted_[i]) unwanted = static_cast<ObjectId>(i);
  }
}

Item Canonicaliser::operator()(const Item& item) const {
  const ObjectType& type = ruleset_[item.type];
  const bool is_a_players = objective_.is_a_players;
  Item canonical{.type = item.type,
                 .buc = item.buc,
                 .material = type.Is(ObjectClass::kGem) ? item.material : type.material,
                 .laid_by_hero = item.laid_by_hero};
  if (ruleset_.items.books_go_blank) canonical.times_read = item.times_read;
  if (type.Is(Tag::kCharged)) {
    canonical.charges = Threshold(item.charges, charges_,
                                  is_a_players ? ChargesToBeUsable(ruleset_, item.type) : 0);
  }
  const bool keeps_enchantment = type.Is(ObjectClass::kWeapon) || type.Is(ObjectClass::kArmor);
  canonical.enchantment = Threshold(item.enchantment, enchantments_,
                                    is_a_players && keeps_enchantment ? kGoodEnchantment : 0);
  // So that it is still no treasure.
  if (item.type == ruleset_.known_objects.magic_marker &&
      TreasureOf(ruleset_, item) == Treasure::kNone)
    canonical.recharged = 1;
  if (item.type == ruleset_.known_objects.corpse || std::ranges::count(species_, item.species) > 0)
    canonical.species = item.species;
  if (objective_.restore_ability) {
    // Origins that no want could match are all alike.
    const ObjectId origin = item.IsHazy() ? item.original : item.type;
    canonical.original =
        may_be_wanted_[Index(origin)] ? item.original : unwanted_[Index(type.object_class)];
  }
  return canonical;
}

}  // namespace polyrules::plan
