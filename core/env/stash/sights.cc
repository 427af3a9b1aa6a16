#include "core/env/stash/sights.h"

#include <algorithm>
#include <utility>

namespace polyrules::env::stash {

Sights::Sights(const State& state, ObjectClass object_class,
               const std::array<double, kMostWants>& wanted)
    : state_(state), tables_(*state.tables), wanted_(wanted) {
  const bool is_hazy = tables_.ruleset().items.changes_are_temporary;
  std::bitset<kMostGuises> guises;
  for (const ObjectId type : tables_.TypesOf(object_class)) {
    const Tables::Type& row = tables_[type];
    if (!state.Knows(type) && guises[row.guise]) continue;
    if (!state.Knows(type)) guises[row.guise] = true;
    for (const Provenance from : {kFromPlain, kFromMagical}) {
      const int weight = (state.Knows(type) ? row.weights : state.masses[row.guise].all)[from];
      if (weight == 0) continue;
      const size_t sight = state.Knows(type)
                               ? Known(type, is_hazy, Missing(type))
                               : Unknown(row.guise, from == kFromMagical ? kSurely : 0, is_hazy);
      sights_[sight].chances[from] += weight / kWholeClass;
    }
  }
}

size_t Sights::WantOf(ObjectId type) const {
  return std::ranges::find(state_.wish_list(), type, &Want::type) - state_.wish_list().begin();
}

int Sights::Missing(ObjectId type) const {
  const size_t want = WantOf(type);
  return want < state_.want_count ? state_.wants[want].count - state_.appraisal.held[want] : 0;
}

size_t Sights::Known(ObjectId type, bool is_hazy, int missing) {
  const Tables::Type& row = tables_[type];
  const Key key{row.price, missing > 0 ? WantOf(type) : 0, missing, row.is_magical, row.stacks,
                is_hazy};
  const auto found = std::ranges::find(known_, key, &std::pair<Key, size_t>::first);
  if (found != known_.end()) return found->second;
  Sight sight{.magical = row.is_magical ? 1.0 : 0.0, .is_hazy = is_hazy, .stacks = row.stacks};
  for (int units = 1; units <= kMostUnits; ++units)
    sight.worths[units] = row.price * units + wanted_[key.want] * std::min(units, missing);
  known_.emplace_back(key, sights_.size());
  sights_.push_back(std::move(sight));
  return sights_.size() - 1;
}

size_t Sights::Unknown(uint8_t guise, Lineage lineage, bool is_hazy) {
  Sight sight{.is_hazy = is_hazy};
  const double total = std::max(WeightFor(lineage, state_.masses[guise].all), 1.0F);
  for (const ObjectId type : tables_.guises()[guise].types) {
    const double chance = WeightFor(lineage, tables_[type].weights) / total;
    if (state_.Knows(type) || chance == 0) continue;
    const size_t known = Known(type, is_hazy, Missing(type));
    const auto found =
        std::ranges::find(sight.candidates, known, &std::pair<size_t, double>::first);
    (found == sight.candidates.end() ? sight.candidates.emplace_back(known, 0) : *found).second +=
        chance;
    sight.stacks = tables_[type].stacks;
  }
  for (const auto& [known, chance] : sight.candidates) {
    sight.magical += chance * sights_[known].magical;
    for (int units = 1; units <= kMostUnits; ++units)
      sight.worths[units] += chance * sights_[known].worths[units];
  }
  sights_.push_back(std::move(sight));
  return sights_.size() - 1;
}

size_t Sights::Add(size_t slot, int claimed) {
  const ObjectId type = state_.stacks[slot].type();
  if (state_.IsUnknown(slot))
    return Unknown(tables_[type].guise, state_.lineages[slot], state_.IsHazy(slot));
  return Known(type, state_.IsHazy(slot), state_.IsHazy(slot) ? Missing(type) : claimed);
}

}  // namespace polyrules::env::stash
