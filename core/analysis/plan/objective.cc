#include "core/analysis/plan/objective.h"

#include <algorithm>

#include "core/rules/item/degrade.h"

namespace polyrules::plan {
namespace {

// Enough to be sure of writing the cheapest scroll.
constexpr int kLeastInk = 8;

// A want that gives its own number of charges is taken at its word.
bool IsUsable(const Ruleset& ruleset, const WantedItems& wanted, const Item& item) {
  // The change that leaves a book one reading short of blank also leaves it too faint to learn.
  const bool is_faint = ruleset.items.books_go_blank && ruleset[item.type].spell_level > 0 &&
                        item.times_read >= kMostBookReadings;
  const int needed = wanted.least_charges ? 0 : ChargesToBeUsable(ruleset, item.type);
  return !is_faint && (needed == 0 || item.charges >= needed);
}

int FirstMatch(const Objective& objective, const Ruleset& ruleset, const Item& item) {
  for (size_t i = 0; i < objective.wants.size(); ++i) {
    const WantedItems& wanted = objective.wants[i].items;
    if (wanted.Matches(ruleset, item) &&
        (!objective.is_a_players || IsUsable(ruleset, wanted, item)))
      return static_cast<int>(i);
  }
  return kUnwanted;
}

bool MayBeOf(const Ruleset& ruleset, const WantedItems& wanted, ObjectClass object_class) {
  return (wanted.type == ObjectId::kNone || ruleset[wanted.type].Is(object_class)) &&
         wanted.object_class.value_or(object_class) == object_class;
}

void Add(int want, int64_t more, UnitsByWant& units) {
  if (want != kUnwanted) units[want] += more;
}

UnitsByWant Fixed(const Holding& holding, UnitsByWant units) {
  Add(holding.claim.fallback, -holding.units, units);
  Add(holding.claim.want, holding.units, units);
  return units;
}

}  // namespace

int ChargesToBeUsable(const Ruleset& ruleset, ObjectId type) {
  if (type == ruleset.known_objects.magic_marker) return kLeastInk;
  return ruleset[type].Is(Tag::kCharged) && !ruleset[type].Is(ObjectClass::kSpellbook) ? 1 : 0;
}

bool Objective::Concerns(const Ruleset& ruleset, const Want& want, ObjectClass object_class) {
  // One corpse becomes boots.
  return MayBeOf(ruleset, want.items, object_class) ||
         (object_class == ObjectClass::kFood && MayBeOf(ruleset, want.items, ObjectClass::kArmor));
}

bool Objective::HasUseFor(const Ruleset& ruleset, const Item& item) const {
  return std::ranges::any_of(wants, [&](const Want& want) {
    return item.type == ruleset.known_objects.corpse
               ? Concerns(ruleset, want, ObjectClass::kFood)
               : MayBeOf(ruleset, want.items, ruleset[item.type].object_class);
  });
}

Claim Objective::ClaimOf(const Ruleset& ruleset, const Item& item) const {
  const int want = FirstMatch(*this, ruleset, item);
  if (!item.IsHazy() || !restore_ability) return {want, want};
  Item reverted = item;
  reverted.type = item.original;
  if (ruleset[item.original].Is(ObjectClass::kTool)) reverted.charges = 0;
  return {want, FirstMatch(*this, ruleset, reverted)};
}

std::vector<size_t> Objective::ToFix(std::span<const Holding> holdings) const {
  std::vector<size_t> fixed;
  if (restore_ability.value_or(0) == 0) return fixed;
  UnitsByWant units(wants.size());
  std::vector<size_t> hazy;
  for (size_t i = 0; i < holdings.size(); ++i) {
    Add(holdings[i].claim.fallback, holdings[i].units, units);
    if (holdings[i].claim.NeedsFixing()) hazy.push_back(i);
  }
  while (std::ssize(fixed) < restore_ability && !hazy.empty()) {
    const auto value_if_fixed = [&](size_t i) { return ValueOf(Fixed(holdings[i], units)); };
    const auto best = std::ranges::max_element(hazy, {}, value_if_fixed);
    if (value_if_fixed(*best) <= ValueOf(units)) break;
    units = Fixed(holdings[*best], units);
    fixed.push_back(*best);
    hazy.erase(best);
  }
  return fixed;
}

UnitsByWant Objective::Count(std::span<const Holding> holdings) const {
  UnitsByWant units(wants.size());
  for (const Holding& holding : holdings) Add(holding.claim.fallback, holding.units, units);
  for (const size_t i : ToFix(holdings)) units = Fixed(holdings[i], std::move(units));
  for (size_t i = 0; i < wants.size(); ++i) {
    if (wants[i].cap != kNoCap) units[i] = std::min<int64_t>(units[i], wants[i].cap);
  }
  return units;
}

double Objective::ValueOf(const UnitsByWant& units) const {
  double value = 0;
  for (size_t i = 0; i < wants.size(); ++i) {
    const Want& want = wants[i];
    const int64_t counted = want.cap == kNoCap ? units[i] : std::min<int64_t>(units[i], want.cap);
    value += want.value * static_cast<double>(counted);
  }
  return value;
}

double Objective::Dearest() const {
  double dearest = 0;
  for (const Want& want : wants) dearest = std::max(dearest, want.value);
  return dearest;
}

}  // namespace polyrules::plan
