#include "core/analysis/plan/outlook.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/advice/figure.h"

namespace polyrules::plan {
namespace {

using Sample = OutlookBuilder::Sample;

constexpr uint64_t kFewestToFit = 20;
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

}  // namespace

void OutlookBuilder::Add(const RolloutResult& result) {
  samples_.push_back({result.value, result.control_variates[0], result.control_variates[1]});
  sums_.golem_chance += result.golem ? 1 : 0;
  sums_.golem_cost += result.golem_cost;
  sums_.zaps += result.zaps;
  sums_.dips += result.dips;
  sums_.treasures_lost += result.treasures_lost;
  sums_.units.resize(result.units.size());
  sums_.chance_of_any.resize(result.units.size());
  sums_.chance_of_more.resize(result.units.size());
  for (size_t i = 0; i < result.units.size(); ++i) {
    sums_.units[i] += static_cast<double>(result.units[i]);
    sums_.chance_of_any[i] += result.units[i] > 0 ? 1 : 0;
    sums_.chance_of_more[i] += result.units[i] > result.units_before[i] ? 1 : 0;
  }
}

Outlook OutlookBuilder::Finish() {
  Outlook outlook = sums_;
  outlook.trials = samples_.size();
  const auto trials = static_cast<double>(outlook.trials);
  for (double* sum : {&outlook.golem_chance, &outlook.golem_cost, &outlook.zaps, &outlook.dips,
                      &outlook.treasures_lost})
    *sum /= trials;
  for (std::vector<double>* sums :
       {&outlook.units, &outlook.chance_of_any, &outlook.chance_of_more}) {
    for (double& sum : *sums) sum /= trials;
  }
  std::ranges::sort(samples_);
  for (size_t i = 0; i < kPercents.size(); ++i)
    outlook.percentiles[i] = samples_[outlook.trials * kPercents[i] / 100][0];

  const double freedom = std::max(1.0, trials - 1);
  const double spread = samples_.front()[0] == samples_.back()[0] ? 0 : Covariance(samples_, 0, 0);
  outlook.standard_deviation = std::sqrt(spread / freedom);
  // The slopes are fitted, since under a cap only a part of a control variate comes through. If no
  // rollout happened to gain anything there is nothing to fit, and the first is taken whole.
  const size_t fitted = spread > 0 && outlook.trials >= kFewestToFit ? Sample().size() : 1;
  for (Sample& sample : samples_) sample[0] -= spread > 0 || outlook.trials == 1 ? 0 : sample[1];
  for (size_t control = 1; control < fitted; ++control) {
    const double own = Covariance(samples_, control, control);
    if (own <= spread * kNegligible) continue;
    for (size_t other = 0; other < fitted; ++other) {
      if (other > 0 && other <= control) continue;
      const double slope = Covariance(samples_, other, control) / own;
      for (Sample& sample : samples_) sample[other] -= slope * sample[control];
    }
  }
  outlook.mean = Mean(samples_, 0);
  // One trial deviates by nothing, so its interval is a point.
  const Figure mean =
      SampledMean(outlook.mean, Covariance(samples_, 0, 0), std::max<uint64_t>(outlook.trials, 2));
  outlook.interval = mean.interval.value_or(Interval{});
  return outlook;
}

}  // namespace polyrules::plan
