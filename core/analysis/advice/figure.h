#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "core/analysis/intervals.h"
#include "core/rules/play.h"

namespace polyrules {

// A chance or a mean, which is exact unless it has an interval.
struct Figure {
  double value = 0;
  std::optional<Interval> interval;
};

// The mean of `count` trials, whose squared deviations from it add up to `squares`.
Figure SampledMean(double mean, double squares, uint64_t count);

// What an adviser may spend, in the steps of exact odds.
struct StepBudget {
  int64_t steps = 60'000'000;
  Interrupt interrupt;

  // Why `work` was given up.
  absl::Status Failure(const char* work) const;
};

}  // namespace polyrules
