#ifndef POLYRULES_CORE_ANALYSIS_INTERVALS_H_
#define POLYRULES_CORE_ANALYSIS_INTERVALS_H_

#include <cstdint>
#include <optional>
#include <span>

// 95% confidence intervals.
namespace polyrules {

struct Interval {
  double low = 0;
  double high = 0;
};

// Wilson's, for the chance of something that happens at most once in a trial.
Interval WilsonInterval(uint64_t count, uint64_t trials);

// For the mean count in a trial, from the counts and the trials of independent batches. The stacks
// of one trial share a beam and a golem, so they can't be treated as independent draws. Nothing if
// there are too few batches.
std::optional<Interval> BatchMeansInterval(std::span<const uint64_t> counts,
                                           std::span<const uint64_t> trials);

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_INTERVALS_H_
