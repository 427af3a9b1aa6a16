#include "core/analysis/histogram.h"

#include <algorithm>

namespace polyrules {

void Histogram::Merge(const Histogram& other) {
  for (size_t value = 0; value < small_.size(); ++value) small_[value] += other.small_[value];
  for (const auto& [value, count] : other.large_) large_[value] += count;
}

uint64_t Histogram::CountOf(int64_t value) const {
  if (static_cast<uint64_t>(value) < small_.size()) return small_[value];
  const auto found = large_.find(value);
  return found == large_.end() ? 0 : found->second;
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
