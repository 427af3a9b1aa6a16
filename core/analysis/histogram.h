#pragma once

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace polyrules {

// The value of a fact that doesn't apply.
inline constexpr int64_t kNoValue = std::numeric_limits<int64_t>::min();

// Counts by value.
class Histogram {
 public:
  void Add(int64_t value, uint64_t count = 1) {
    if (static_cast<uint64_t>(value) < small_.size()) [[likely]] {
      small_[value] += count;
    } else if (value == kNoValue) {
      none_ += count;
    } else {
      AddBeyond(value, count);
    }
  }
  void Merge(const Histogram& other);

  uint64_t CountOf(int64_t value) const;
  // The values that came up, in rising order, with their counts.
  std::vector<std::pair<int64_t, uint64_t>> Bins() const;

 private:
  // Enough for every id and most numbers.
  static constexpr uint64_t kSmallValues = 2048;
  static constexpr uint64_t kFirstSmallValues = 128;

  void AddBeyond(int64_t value, uint64_t count);

  // It grows as needed, since a short run spends much of its time clearing and merging these.
  std::vector<uint64_t> small_;
  uint64_t none_ = 0;
  absl::flat_hash_map<int64_t, uint64_t> large_;
};

}  // namespace polyrules
