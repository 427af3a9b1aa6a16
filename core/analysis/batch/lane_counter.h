#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/analysis/batch/packing.h"
#include "core/analysis/histogram.h"

namespace polyrules {

// Counts the values of one field of the words in rows of lanes.
//
// An increment for each lane would cost as much as drawing it. So where the values are few, each
// becomes one bit of a word, and carry-save adders sum those words into counters that are kept
// sliced: bit b of a word of plane p is the 2^p digit of a count of value b.
class LaneCounter {
 public:
  // The most values that are counted that way.
  static constexpr uint32_t kFewValues = 128;

  // No value reaches `high`, and those below `low` are of no interest.
  LaneCounter(BitField field, uint32_t low, uint32_t high);

  // It may read the row up to a multiple of kLaneMultiple.
  void Add(const uint32_t* words, size_t lanes);

  // Tells each value with its count, perhaps in several parts, and starts afresh.
  void Drain(absl::FunctionRef<void(uint32_t value, uint64_t count)> tell);

 private:
  void AddEach(const uint32_t* words, size_t lanes);
  void EmptyPlanes();

  BitField field_;
  uint32_t low_;
  uint32_t high_;
  std::vector<uint32_t> planes_;  // For each 32 values. Empty if they aren't used.
  size_t room_ = 0;               // The lanes that they can take before they overflow.
  size_t room_when_empty_ = 0;
  std::vector<uint64_t> counts_;  // A few for each value. Empty if the values are too many.
  Histogram scattered_;           // Where they are.
};

}  // namespace polyrules
