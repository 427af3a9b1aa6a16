#include "core/analysis/intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace polyrules {
namespace {

constexpr double kZ = 1.959963984540054;

// Below this many degrees of freedom, StudentT is off by more than 1%.
constexpr double kLeastFreedom = 3;

// The 97.5% point, by the Cornish-Fisher series in 1/freedom.
double StudentT(double freedom) {
  const double z2 = kZ * kZ;
  const double first = (z2 + 1) / 4;
  const double second = ((5 * z2 + 16) * z2 + 3) / 96;
  const double third = (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384;
  return kZ * (1 + (first + (second + third / freedom) / freedom) / freedom);
}

}  // namespace

Interval WilsonInterval(uint64_t count, uint64_t trials) {
  const auto hits = static_cast<double>(count);
  const auto n = static_cast<double>(trials);
  const double centre = (hits + kZ * kZ / 2) / (n + kZ * kZ);
  const double reach = kZ * std::sqrt(hits * (n - hits) / n + kZ * kZ / 4) / (n + kZ * kZ);
  return {std::max(centre - reach, 0.0), std::min(centre + reach, 1.0)};
}

std::vector<uint64_t> BatchSizes(uint64_t trials) {
  constexpr uint64_t kLeastBatches = 20;
  constexpr uint64_t kFirstBatch = 100;
  const uint64_t largest = std::max<uint64_t>(trials / kLeastBatches, 1);
  std::vector<uint64_t> sizes;
  for (uint64_t done = 0; done < trials; done += sizes.back())
    sizes.push_back(std::min({std::max(kFirstBatch, done / 2), largest, trials - done}));
  return sizes;
}

std::optional<Interval> BatchMeansInterval(std::span<const uint64_t> counts,
                                           std::span<const uint64_t> trials) {
  const double total = std::accumulate(trials.begin(), trials.end(), 0.0);
  const double mean = std::accumulate(counts.begin(), counts.end(), 0.0) / total;
  double squared_errors = 0;
  double squared_sizes = 0;
  for (size_t i = 0; i < trials.size(); ++i) {
    const auto size = static_cast<double>(trials[i]);
    const double error = static_cast<double>(counts[i]) - size * mean;
    squared_errors += error * error;
    squared_sizes += size * size;
  }
  // Unequal batches are worth this many equal ones.
  const double batches = total * total / squared_sizes;
  if (batches - 1 < kLeastFreedom) return std::nullopt;
  const double reach =
      StudentT(batches - 1) * std::sqrt(squared_errors * batches / (batches - 1)) / total;
  return Interval{std::max(mean - reach, 0.0), mean + reach};
}

}  // namespace polyrules
