#pragma once

#include <cstdint>
#include <span>

#include "core/analysis/batch/lanes.h"
#include "core/analysis/batch/unknown_tables.h"

namespace polyrules {

// The variables of each trial in a block, by its place there.
class UnknownLanes {
 public:
  UnknownLanes(const UnknownTables& tables, size_t most_lanes);

  // `trials` are the low halves of the block's trial numbers.
  void Draw(WordRows& words, const uint32_t* trials, size_t lanes);

  uint32_t IndexOf(std::span<const Digit> digits, uint32_t place) const {
    uint32_t index = 0;
    for (const Digit& digit : digits) index += values_[digit.variable][place] * digit.place;
    return index;
  }
  // The same at each of the places.
  void ListIndexes(std::span<const Digit> digits, std::span<const uint32_t> places,
                   uint32_t* indexes) const;
  int LuckAt(uint32_t place) const { return tables_.lucks[IndexOf(tables_.luck_digits, place)]; }

 private:
  void Deal(const ShuffleChain& chain, WordRows& words, size_t lanes);

  const UnknownTables& tables_;
  LaneRows values_;
  LaneRows cells_;  // Of a chain's last step.
};

}  // namespace polyrules
