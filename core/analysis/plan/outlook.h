// What many plays of a plan came to.

#ifndef POLYRULES_CORE_ANALYSIS_PLAN_OUTLOOK_H_
#define POLYRULES_CORE_ANALYSIS_PLAN_OUTLOOK_H_

#include <array>
#include <span>
#include <vector>

#include "core/analysis/intervals.h"
#include "core/analysis/plan/rehearsal.h"

namespace polyrules::plan {

inline constexpr std::array kPercents = {5, 25, 50, 75, 95};

struct Outlook {
  uint64_t trials = 0;
  double mean = 0;    // Corrected for luck.
  Interval interval;  // Of the mean.
  double standard_deviation = 0;
  std::array<double, kPercents.size()> percentiles{};
  double golem_chance = 0;
  double zaps = 0;
  std::vector<double> units;          // By want.
  std::vector<double> chance_of_any;  // Likewise.
};

class OutlookBuilder {
 public:
  void Add(const Ending& ending);
  // There must have been an ending.
  Outlook Finish();

 private:
  Outlook sums_;
  std::vector<std::pair<double, double>> values_and_luck_;
};

}  // namespace polyrules::plan

#endif  // POLYRULES_CORE_ANALYSIS_PLAN_OUTLOOK_H_
