#include "core/analysis/histogram.h"

#include <algorithm>
#include <bit>

namespace polyrules {

[[gnu::noinline]] void Histogram::AddBeyond(int64_t value, uint64_t count) {
  const auto index = static_cast<uint64_t>(value);
  if (index < kSmallValues) {
    small_.resize(std::max(std::bit_ceil(index + 1), kFirstSmallValues));
    small_[index] = count;
  } else {
    large_[value] += count;
  }
}

void Histogram::Merge(const Histogram& other) {
  if (small_.size() < other.small_.size()) small_.resize(other.small_.size());
  for (size_t value = 0; value < other.small_.size(); ++value) small_[value] += other.small_[value];
  none_ += other.none_;
  for (const auto& [value, count] : other.large_) large_[value] += count;
}

uint64_t Histogram::CountOf(int64_t value) const {
  if (static_cast<uint64_t>(value) < small_.size()) return small_[value];
  if (value == kNoValue) return none_;
  const auto found = large_.find(value);
  return found == large_.end() ? 0 : found->second;
}

std::vector<std::pair<int64_t, uint64_t>> Histogram::Bins() const {
  std::vector<std::pair<int64_t, uint64_t>> bins;
  if (none_ > 0) bins.emplace_back(kNoValue, none_);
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
