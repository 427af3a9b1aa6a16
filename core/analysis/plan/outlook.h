// The statistics of a plan's rollouts.

#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/analysis/intervals.h"
#include "core/analysis/plan/rollout.h"

namespace polyrules::plan {

inline constexpr std::array kPercents = {5, 25, 50, 75, 95};

struct Outlook {
  uint64_t trials = 0;
  double mean = 0;    // Corrected by the control variates, as are the figures by want.
  Interval interval;  // Of the mean.
  double standard_deviation = 0;
  std::array<double, kPercents.size()> percentiles{};
  double golem_chance = 0;
  double golem_cost = 0;
  double zaps = 0;
  double dips = 0;
  double treasure_cost = 0;
  // Half the widths of intervals: of that cost, and of the mean less it and the golems' cost.
  double treasure_margin = 0;
  double net_margin = 0;
  std::vector<double> units;  // By want, as are the next.
  std::vector<double> chance_of_any;
  std::vector<double> chance_of_more;
};

class OutlookBuilder {
 public:
  // The value, the two control variates, and then the costs of golems and of treasures.
  using Sample = std::array<double, 5>;

  explicit OutlookBuilder(double treasure_price) : treasure_price_(treasure_price) {}

  void Add(const RolloutResult& result);
  // There must have been a result.
  Outlook Finish();

 private:
  // A figure that isn't kept for each rollout. Its sums are taken from the first value, so that a
  // constant stays exact.
  struct Moments {
    double first = 0;
    Sample sums{};  // Of itself, and of its product with each control variate.
  };

  double treasure_price_;
  Outlook sums_;
  std::vector<Moments> figures_;  // For each want: its units, any of them, and more than before.
  std::vector<Sample> samples_;
};

}  // namespace polyrules::plan
