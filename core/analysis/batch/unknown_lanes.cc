#include "core/analysis/batch/unknown_lanes.h"

#include <algorithm>

#include "core/analysis/batch/kernels.h"
#include "core/chance/alias.h"

namespace polyrules {

UnknownLanes::UnknownLanes(const UnknownTables& tables, size_t most_lanes)
    : tables_(tables), values_(tables.variables, most_lanes), cells_(1, most_lanes) {}

void UnknownLanes::Draw(WordRows& words, const uint32_t* trials, size_t lanes) {
  words.Start(StreamFor(Purpose::kVariables, 0, 0), trials, lanes);
  for (const UnknownTables::Independent& unknown : tables_.independent) {
    const uint32_t* const row = words.Next();
    DrawOutcomes(unknown.alias.data(), unknown.size, row, lanes, values_[unknown.variable]);
  }
  for (const ShuffleChain& chain : tables_.shuffles) Deal(chain, words, lanes);
}

void UnknownLanes::ListIndexes(std::span<const Digit> digits, std::span<const uint32_t> places,
                               uint32_t* indexes) const {
  std::fill_n(indexes, places.size(), 0);
  for (const Digit digit : digits) {
    const uint32_t* const values = values_[digit.variable];
    // Near piles are reached in every trial, and then the loop can be vectorised.
    if (places.back() == places.size() - 1) {
      for (size_t i = 0; i < places.size(); ++i) indexes[i] += values[i] * digit.place;
    } else {
      for (size_t i = 0; i < places.size(); ++i) indexes[i] += values[places[i]] * digit.place;
    }
  }
}

void UnknownLanes::Deal(const ShuffleChain& chain, WordRows& words, size_t lanes) {
  const ShuffleChain::Step first{.next_mask = chain.first_mask};
  const ShuffleChain::Step* const steps = chain.steps.data();
  const uint32_t* const alias = chain.alias.data();
  uint32_t* const cells = cells_[0];
  for (size_t look = 0; look < chain.looks; ++look) {
    const uint32_t* row = words.Next();
    for (size_t lane = 0; lane < lanes; ++lane) {
      const ShuffleChain::Step& last = look == 0 ? first : steps[cells[lane]];
      cells[lane] =
          last.next_start + DrawFromAliasRow(alias + last.next_start, last.next_mask, row[lane]);
    }
    // Each type takes a random place among those that alike looks have been dealt, as in the
    // inside-out Fisher-Yates shuffle.
    row = words.Next();
    for (size_t lane = 0; lane < lanes; ++lane) {
      const ShuffleChain::Step step = steps[cells[lane]];
      uint32_t& taken =
          values_[step.first_alike + (uint64_t{row[lane]} * (step.dealt + 1) >> 32)][lane];
      values_[step.first_alike + step.dealt][lane] = taken;
      taken = step.candidate;
    }
  }
}

}  // namespace polyrules
