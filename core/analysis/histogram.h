#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace polyrules {

// Counts by value.
class Histogram {
 public:
  void Add(int64_t value, uint64_t count = 1) {
    if (static_cast<uint64_t>(value) < small_.size()) [[likely]] {
      small_[value] += count;
    } else {
      large_[value] += count;
    }
  }
  void Merge(const Histogram& other);

  uint64_t CountOf(int64_t value) const;
  // The values that came up, in rising order, with their counts.
  std::vector<std::pair<int64_t, uint64_t>> Bins() const;

 private:
  // Enough for every id and most numbers.
  std::vector<uint64_t> small_ = std::vector<uint64_t>(2048);
  absl::flat_hash_map<int64_t, uint64_t> large_;
};

}  // namespace polyrules
