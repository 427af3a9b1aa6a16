#include "core/analysis/plan/outlook.h"

#include <algorithm>
#include <cmath>

namespace polyrules::plan {

void OutlookBuilder::Add(const RolloutResult& result) {
  samples_.emplace_back(result.value, result.control_variate);
  sums_.golem_chance += result.golem ? 1 : 0;
  sums_.zaps += result.zaps;
  sums_.units.resize(result.units.size());
  sums_.chance_of_any.resize(result.units.size());
  for (size_t i = 0; i < result.units.size(); ++i) {
    sums_.units[i] += static_cast<double>(result.units[i]);
    sums_.chance_of_any[i] += result.units[i] > 0 ? 1 : 0;
  }
}

Outlook OutlookBuilder::Finish() {
  constexpr double kZ95 = 1.959964;
  Outlook outlook = sums_;
  outlook.trials = samples_.size();
  const auto trials = static_cast<double>(outlook.trials);
  outlook.golem_chance /= trials;
  outlook.zaps /= trials;
  for (double& units : outlook.units) units /= trials;
  for (double& chance : outlook.chance_of_any) chance /= trials;

  double mean_value = 0;
  double mean_control = 0;
  for (const auto& [value, control] : samples_) {
    mean_value += value;
    mean_control += control;
  }
  mean_value /= trials;
  mean_control /= trials;
  double value_squares = 0;
  double control_squares = 0;
  double products = 0;
  for (const auto& [value, control] : samples_) {
    value_squares += (value - mean_value) * (value - mean_value);
    control_squares += (control - mean_control) * (control - mean_control);
    products += (value - mean_value) * (control - mean_control);
  }
  // The coefficient is fitted, since under a cap only a part of the control variate comes through.
  // If no rollout happened to gain anything, there is nothing to fit, and it is 1.
  const double slope = control_squares > 0 && value_squares > 0 ? products / control_squares : 1;
  const double unexplained =
      std::max(0.0, value_squares - 2 * slope * products + slope * slope * control_squares);
  const double freedom = std::max(1.0, trials - 1);
  const double margin = kZ95 * std::sqrt(unexplained / freedom / trials);
  outlook.mean = mean_value - slope * mean_control;
  outlook.interval = {outlook.mean - margin, outlook.mean + margin};
  outlook.standard_deviation = std::sqrt(value_squares / freedom);

  std::ranges::sort(samples_);
  for (size_t i = 0; i < kPercents.size(); ++i) {
    outlook.percentiles[i] = samples_[outlook.trials * kPercents[i] / 100].first;
  }
  return outlook;
}

}  // namespace polyrules::plan
