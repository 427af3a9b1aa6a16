#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/batch/lane_counter.h"
#include "core/analysis/batch/pile_lanes.h"
#include "core/analysis/histogram.h"
#include "core/analysis/tally.h"

namespace polyrules {

// Counts the tallies that have a value for each stack.
class StackCounter {
 public:
  StackCounter(const OutcomeTables& tables, std::span<const Tally* const> tallies);

  // The pile ends so in the trials of these lanes, and no beam reached it unless `is_reached`.
  void Add(size_t pile, const PileLanes& stacks, size_t lanes, bool is_reached);
  // A pile that is known ends as it began in so many trials.
  void AddUnreached(size_t pile, uint64_t trials) { unreached_[pile] += trials; }

  // Adds what it has counted to the histograms of its tallies, and starts afresh.
  void Drain(std::vector<Histogram>& histograms);

 private:
  LaneCounter& CounterOf(KindRange kinds);

  const OutcomeTables& tables_;
  std::span<const Tally* const> tallies_;
  std::map<KindRange, LaneCounter> kinds_;
  std::vector<std::vector<LaneCounter*>> of_stack_;  // By pile and stack, if kinds are counted.
  LaneCounter* any_kinds_ = nullptr;
  std::optional<LaneCounter> few_units_;
  std::optional<LaneCounter> any_units_;
  std::vector<uint64_t> unreached_;  // By pile.
};

}  // namespace polyrules
