#include "core/analysis/goal.h"

#include <algorithm>
#include <memory>

namespace polyrules {
namespace {

bool IsMet(const WantedItems& wanted, const Outcome& end) {
  int64_t units = 0;
  ForEachCountedStack(end, [&](const Item& item) {
    units += wanted.Matches(*end.world.ruleset, item) ? item.quantity : 0;
  });
  return units >= wanted.units;
}

bool IsMet(const WantedValue& wanted, const Outcome& end) {
  return wanted.Accepts(ValueOfTrial(*wanted.tally, end));
}

Details DetailsOf(const Goal& goal) {
  Details details;
  for (const WantedItems& wanted : goal.items) {
    details = details.With(Detail::kDroppedGlass);
    if (wanted.least_charges) details = details.With(Detail::kCharges);
    if (wanted.least_enchantment) details = details.With(Detail::kRingEnchantment);
    if (wanted.species != SpeciesId::kNone) details = details.With(Detail::kItemSpecies);
  }
  for (const WantedValue& wanted : goal.values) details = details.With(wanted.tally->details);
  return details;
}

}  // namespace

bool WantedItems::Matches(const Ruleset& ruleset, const Item& item) const {
  const ObjectType& kind = ruleset[item.type];
  return (type == ObjectId::kNone || item.type == type) &&
         (!object_class || kind.Is(*object_class)) && (!buc || item.buc == *buc) &&
         (species == SpeciesId::kNone || item.species == species) &&
         (!least_charges || (kind.Is(Tag::kCharged) && item.charges >= *least_charges)) &&
         (!least_enchantment ||
          (kind.Is(Tag::kEnchantable) && item.enchantment >= *least_enchantment));
}

bool WantedValue::Accepts(int64_t value) const {
  return negated != std::ranges::any_of(ranges, [&](Range64 range) {
           return range.low <= value && value <= range.high;
         });
}

Tally TallyOf(std::string name, Goal goal) {
  const auto shared = std::make_shared<const Goal>(std::move(goal));
  const auto is_met = [shared](const Outcome& end) -> int64_t {
    const auto holds = [&](const auto& wanted) { return IsMet(wanted, end); };
    return std::ranges::all_of(shared->items, holds) && std::ranges::all_of(shared->values, holds)
               ? 1
               : 0;
  };
  return {.name = std::move(name),
          .kind = ValueKind::kTruth,
          .of_trial = is_met,
          .details = DetailsOf(*shared),
          .goal = shared.get()};
}

std::optional<int64_t> Progress::Complete() const {
  int64_t values = 1;
  for (const WantedItems& wanted : wanted_) {
    values *= int64_t{wanted.units} + 1;
    if (values > kMostValues) return std::nullopt;
  }
  return values - 1;
}

int64_t Progress::Of(const Ruleset& ruleset, const Item& item) const {
  int64_t progress = 0;
  int64_t place = 1;
  for (const WantedItems& wanted : wanted_) {
    if (wanted.Matches(ruleset, item)) progress += place * std::min(item.quantity, wanted.units);
    place *= wanted.units + 1;
  }
  return progress;
}

int64_t Progress::Combine(int64_t one, int64_t other) const {
  int64_t progress = 0;
  int64_t place = 1;
  for (const WantedItems& wanted : wanted_) {
    const int64_t base = wanted.units + 1;
    progress += place * std::min<int64_t>(one / place % base + other / place % base, wanted.units);
    place *= base;
  }
  return progress;
}

}  // namespace polyrules
