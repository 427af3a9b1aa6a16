#include "core/chance/alias.h"

#include <bit>
#include <numeric>

namespace polyrules {
namespace {

constexpr uint64_t kWords = uint64_t{1} << 32;

// How many of all possible words give each outcome. Rounding the running sum keeps the total
// exact, and an impossible outcome impossible.
std::vector<uint64_t> WordCounts(std::span<const double> probabilities) {
  const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  std::vector<uint64_t> counts;
  double sum = 0;
  uint64_t given = 0;
  for (const double probability : probabilities) {
    sum += probability;
    const uint64_t due = (static_cast<uint64_t>(sum / total * 2 * kWords) + 1) / 2;
    counts.push_back(due - given);
    given = due;
  }
  return counts;
}

}  // namespace

std::vector<uint32_t> BuildAliasRow(std::span<const double> probabilities) {
  const size_t size = std::bit_ceil(probabilities.size());
  const uint64_t share = kWords / size;
  std::vector<uint64_t> counts = WordCounts(probabilities);
  counts.resize(size);
  std::vector<uint32_t> row(size);
  std::iota(row.begin(), row.end(), 0);  // An entry that names itself is always taken.

  std::vector<uint32_t> small;
  std::vector<uint32_t> large;
  for (uint32_t i = 0; i < size; ++i) (counts[i] < share ? small : large).push_back(i);
  while (!small.empty()) {
    const uint32_t entry = small.back();
    const uint32_t alias = large.back();
    small.pop_back();
    row[entry] = static_cast<uint32_t>(counts[entry] * size) | alias;
    counts[alias] -= share - counts[entry];
    if (counts[alias] < share) {
      large.pop_back();
      small.push_back(alias);
    }
  }
  return row;
}

}  // namespace polyrules
