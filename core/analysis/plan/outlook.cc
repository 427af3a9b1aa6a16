#include "core/analysis/plan/outlook.h"

#include <algorithm>
#include <cmath>

namespace polyrules::plan {

void OutlookBuilder::Add(const Ending& ending) {
  values_and_luck_.emplace_back(ending.value, ending.luck);
  sums_.golem_chance += ending.golem ? 1 : 0;
  sums_.zaps += ending.zaps;
  sums_.units.resize(ending.units.size());
  sums_.chance_of_any.resize(ending.units.size());
  for (size_t i = 0; i < ending.units.size(); ++i) {
    sums_.units[i] += static_cast<double>(ending.units[i]);
    sums_.chance_of_any[i] += ending.units[i] > 0 ? 1 : 0;
  }
}

Outlook OutlookBuilder::Finish() {
  constexpr double kZ95 = 1.959964;
  Outlook outlook = sums_;
  outlook.trials = values_and_luck_.size();
  const auto trials = static_cast<double>(outlook.trials);
  outlook.golem_chance /= trials;
  outlook.zaps /= trials;
  for (double& units : outlook.units) units /= trials;
  for (double& chance : outlook.chance_of_any) chance /= trials;

  double mean_value = 0;
  double mean_luck = 0;
  for (const auto& [value, luck] : values_and_luck_) {
    mean_value += value;
    mean_luck += luck;
  }
  mean_value /= trials;
  mean_luck /= trials;
  double value_squares = 0;
  double luck_squares = 0;
  double products = 0;
  for (const auto& [value, luck] : values_and_luck_) {
    value_squares += (value - mean_value) * (value - mean_value);
    luck_squares += (luck - mean_luck) * (luck - mean_luck);
    products += (value - mean_value) * (luck - mean_luck);
  }
  // Luck is a control variate. Under a cap, only a part of it comes through. If no play happened to
  // gain anything, the regression knows nothing, and luck is taken at face value.
  const double slope = luck_squares > 0 && value_squares > 0 ? products / luck_squares : 1;
  const double unexplained =
      std::max(0.0, value_squares - 2 * slope * products + slope * slope * luck_squares);
  const double freedom = std::max(1.0, trials - 1);
  const double margin = kZ95 * std::sqrt(unexplained / freedom / trials);
  outlook.mean = mean_value - slope * mean_luck;
  outlook.interval = {outlook.mean - margin, outlook.mean + margin};
  outlook.standard_deviation = std::sqrt(value_squares / freedom);

  std::ranges::sort(values_and_luck_);
  for (size_t i = 0; i < kPercents.size(); ++i) {
    outlook.percentiles[i] = values_and_luck_[outlook.trials * kPercents[i] / 100].first;
  }
  return outlook;
}

}  // namespace polyrules::plan
