#include "core/analysis/plan/outlook.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/advice/figure.h"

namespace polyrules::plan {
namespace {

using Sample = OutlookBuilder::Sample;

// Columns of a sample. Those before them take part in the fit.
constexpr size_t kGolemCost = 3;
constexpr size_t kTreasureCost = 4;
constexpr size_t kFittedColumns = kGolemCost;

constexpr uint64_t kFewestToFit = 20;
constexpr size_t kFiguresOfWant = 3;
constexpr double kNegligible = 1e-12;

double Mean(const std::vector<Sample>& samples, size_t column) {
  double sum = 0;
  for (const Sample& sample : samples) sum += sample[column];
  return sum / static_cast<double>(samples.size());
}

// Not yet divided by the number of samples.
double Covariance(const std::vector<Sample>& samples, size_t one, size_t other) {
  const double one_mean = Mean(samples, one);
  const double other_mean = Mean(samples, other);
  double sum = 0;
  for (const Sample& sample : samples)
    sum += (sample[one] - one_mean) * (sample[other] - other_mean);
  return sum;
}

// One trial deviates by nothing, so its interval is a point.
Interval IntervalOfMean(const std::vector<Sample>& samples, size_t column) {
  return SampledMean(Mean(samples, column), Covariance(samples, column, column),
                     std::max<uint64_t>(samples.size(), 2))
      .interval.value_or(Interval{});
}

double MarginOfMean(const std::vector<Sample>& samples, size_t column) {
  const Interval interval = IntervalOfMean(samples, column);
  return (interval.high - interval.low) / 2;
}

}  // namespace

void OutlookBuilder::Add(const RolloutResult& result) {
  samples_.push_back({result.value, result.control_variates[0], result.control_variates[1],
                      result.golem_cost, result.treasures_lost * treasure_price_});
  sums_.golem_chance += result.golem ? 1 : 0;
  sums_.golem_cost += result.golem_cost;
  sums_.zaps += result.zaps;
  sums_.dips += result.dips;
  sums_.treasure_cost += samples_.back()[kTreasureCost];
  figures_.resize(kFiguresOfWant * result.units.size());
  auto figure = figures_.begin();
  for (size_t i = 0; i < result.units.size(); ++i) {
    const int64_t units = result.units[i];
    for (const double value : {static_cast<double>(units), units > 0 ? 1.0 : 0.0,
                               units > result.units_before[i] ? 1.0 : 0.0}) {
      if (samples_.size() == 1) figure->first = value;
      figure->sums[0] += value - figure->first;
      for (size_t control = 1; control < kFittedColumns; ++control)
        figure->sums[control] += (value - figure->first) * samples_.back()[control];
      ++figure;
    }
  }
}

Outlook OutlookBuilder::Finish() {
  Outlook outlook = sums_;
  outlook.trials = samples_.size();
  const auto trials = static_cast<double>(outlook.trials);
  for (double* sum : {&outlook.golem_chance, &outlook.golem_cost, &outlook.zaps, &outlook.dips,
                      &outlook.treasure_cost})
    *sum /= trials;
  // Each figure's mean, and then its covariances with the control variates.
  std::vector<Sample> figures;
  figures.reserve(figures_.size());
  const Sample means = {0, Mean(samples_, 1), Mean(samples_, 2)};
  for (const auto& [first, sums] : figures_) {
    figures.push_back(
        {first + sums[0] / trials, sums[1] - sums[0] * means[1], sums[2] - sums[0] * means[2]});
  }
  std::ranges::sort(samples_);
  for (size_t i = 0; i < kPercents.size(); ++i)
    outlook.percentiles[i] = samples_[outlook.trials * kPercents[i] / 100][0];

  const double freedom = std::max(1.0, trials - 1);
  const double spread = samples_.front()[0] == samples_.back()[0] ? 0 : Covariance(samples_, 0, 0);
  outlook.standard_deviation = std::sqrt(spread / freedom);
  // The slopes are fitted, since under a cap only a part of a control variate comes through. If no
  // rollout happened to gain anything there is nothing to fit, and the first is taken whole.
  const size_t fitted = spread > 0 && outlook.trials >= kFewestToFit ? kFittedColumns : 1;
  for (Sample& sample : samples_) sample[0] -= spread > 0 || outlook.trials == 1 ? 0 : sample[1];
  for (size_t control = 1; control < fitted; ++control) {
    const double own = Covariance(samples_, control, control);
    if (own <= spread * kNegligible) continue;
    // The same fit for every figure, so that the wants add up to the value.
    Sample parts{Mean(samples_, control)};
    for (size_t later = control + 1; later < fitted; ++later)
      parts[later] = Covariance(samples_, later, control);
    for (Sample& figure : figures) {
      const double slope = figure[control] / own;
      for (size_t i = 0; i < fitted; ++i) figure[i] -= slope * parts[i];
    }
    for (size_t other = 0; other < fitted; ++other) {
      if (other > 0 && other <= control) continue;
      const double slope = Covariance(samples_, other, control) / own;
      for (Sample& sample : samples_) sample[other] -= slope * sample[control];
    }
  }
  outlook.mean = Mean(samples_, 0);
  for (size_t i = 0; i < figures.size(); i += kFiguresOfWant) {
    const double units = outlook.units.emplace_back(std::max(figures[i][0], 0.0));
    const double any = outlook.chance_of_any.emplace_back(
        std::clamp(figures[i + 1][0], 0.0, std::min(units, 1.0)));
    outlook.chance_of_more.push_back(std::clamp(figures[i + 2][0], 0.0, any));
  }
  outlook.interval = IntervalOfMean(samples_, 0);
  outlook.treasure_margin = MarginOfMean(samples_, kTreasureCost);
  for (Sample& sample : samples_) sample[0] -= sample[kGolemCost] + sample[kTreasureCost];
  outlook.net_margin = MarginOfMean(samples_, 0);
  return outlook;
}

}  // namespace polyrules::plan
