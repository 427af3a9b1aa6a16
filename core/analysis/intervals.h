#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// 95% confidence intervals.
namespace polyrules {

struct Interval {
  double low = 0;
  double high = 0;
};

// Wilson's, for the chance of something that happens at most once in a trial.
Interval WilsonInterval(uint64_t count, uint64_t trials);

// The sizes of a run's batches. There are at least 20, given as many trials, and early ones are
// small so that a run that is interrupted has enough of them.
std::vector<uint64_t> BatchSizes(uint64_t trials);

// For the mean count in a trial, from the counts and the trials of independent batches. The stacks
// of one trial share a beam and a golem, so they can't be treated as independent draws. Nothing if
// there are too few batches.
std::optional<Interval> BatchMeansInterval(std::span<const uint64_t> counts,
                                           std::span<const uint64_t> trials);

}  // namespace polyrules
