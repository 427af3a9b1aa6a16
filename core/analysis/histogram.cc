#include "core/analysis/histogram.h"

#include <algorithm>

namespace polyrules {

void Histogram::Merge(const Histogram& other) {
  for (const auto& [value, count] : other.Bins()) Add(value, count);
}

std::vector<std::pair<int64_t, uint64_t>> Histogram::Bins() const {
  std::vector<std::pair<int64_t, uint64_t>> bins;
  for (size_t value = 0; value < small_.size(); ++value) {
    if (small_[value] > 0) bins.emplace_back(value, small_[value]);
  }
  for (const auto& [value, count] : large_) {
    if (count > 0) bins.emplace_back(value, count);
  }
  std::ranges::sort(bins);
  return bins;
}

}  // namespace polyrules
