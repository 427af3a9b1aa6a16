#include "testing/statistics.h"

#include <algorithm>
#include <cmath>

namespace polyrules {

std::vector<const Tally*> Named(const std::vector<std::string>& names) {
  std::vector<const Tally*> tallies(names.size());
  std::ranges::transform(names, tallies.begin(), FindTally);
  return tallies;
}

std::vector<Counts> Count(const Scenario& scenario, const Simulation& simulation) {
  const Tallies tallies = Simulate(scenario, simulation).value();
  std::vector<Counts> counts;
  for (const Histogram& histogram : tallies.histograms) {
    const auto bins = histogram.Bins();
    counts.emplace_back(bins.begin(), bins.end());
  }
  return counts;
}

double Surprise(const Counts& one, const Counts& other) {
  std::map<int64_t, std::pair<double, double>> both;
  for (const auto& [value, count] : one) both[value].first = static_cast<double>(count);
  for (const auto& [value, count] : other) both[value].second = static_cast<double>(count);
  double most = 0;
  for (const auto& [value, counts] : both) {
    most = std::max(
        most, std::abs(counts.first - counts.second) / std::sqrt(counts.first + counts.second));
  }
  return most;
}

}  // namespace polyrules
