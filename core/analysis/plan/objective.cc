#include "core/analysis/plan/objective.h"

#include <algorithm>

namespace polyrules::plan {
namespace {

int FirstMatch(const std::vector<Want>& wants, const Ruleset& ruleset, const Item& item) {
  for (size_t i = 0; i < wants.size(); ++i) {
    if (wants[i].items.Matches(ruleset, item)) return static_cast<int>(i);
  }
  return kUnwanted;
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

Claim Objective::ClaimOf(const Ruleset& ruleset, const Item& item) const {
  const int want = FirstMatch(wants, ruleset, item);
  if (!item.IsHazy() || !restore_ability) return {want, want};
  Item reverted = item;
  reverted.type = item.original;
  return {want, FirstMatch(wants, ruleset, reverted)};
}

UnitsByWant Objective::Count(std::span<const Holding> holdings) const {
  UnitsByWant units(wants.size());
  std::vector<Holding> hazy;
  for (const Holding& holding : holdings) {
    Add(holding.claim.fallback, holding.units, units);
    if (holding.claim.NeedsFixing()) hazy.push_back(holding);
  }
  for (int potions = restore_ability.value_or(0); potions > 0 && !hazy.empty(); --potions) {
    const auto value_if_fixed = [&](const Holding& one) { return ValueOf(Fixed(one, units)); };
    const auto best = std::ranges::max_element(hazy, {}, value_if_fixed);
    if (value_if_fixed(*best) <= ValueOf(units)) break;
    units = Fixed(*best, units);
    hazy.erase(best);
  }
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

}  // namespace polyrules::plan
