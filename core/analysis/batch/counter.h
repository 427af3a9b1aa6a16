#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/batch/pile_lanes.h"
#include "core/analysis/histogram.h"
#include "core/analysis/tally.h"

namespace polyrules {

// Turns the cells of blocks of trials into tallies.
class BatchCounter {
 public:
  BatchCounter(const OutcomeTables& tables, std::span<const Tally* const> tallies,
               size_t most_lanes);

  void StartBlock(size_t trials);
  // A monster rose in the trial at this place in the block. Piles come nearest first.
  void CountRising(uint32_t place, size_t zap, SpeciesId species);
  // The pile is done. It was reached in the trials at `places`, and in the others is as it began.
  void CountPile(const PileTable& pile, const PileLanes& lanes, std::span<const uint32_t> places);
  void FinishBlock();

  std::vector<Histogram> TakeCounts();

 private:
  // A tally that adds a value up over each trial's stacks.
  struct Sum {
    size_t tally;
    std::vector<int32_t> of_cell;
    int64_t at_start;
    std::vector<int64_t> of_trial;
  };
  struct Golems {
    uint32_t count = 0;
    uint16_t first_zap = UINT16_MAX;
    SpeciesId first{};
  };

  void AddUp(Sum& sum, const PileTable& pile, const PileLanes& lanes,
             std::span<const uint32_t> places);

  const OutcomeTables& tables_;
  std::span<const Tally* const> tallies_;
  std::vector<Histogram> histograms_;
  size_t trials_ = 0;
  std::vector<uint64_t> cell_counts_;  // Empty if no tally is per stack.
  std::vector<Sum> sums_;
  std::vector<int64_t> pile_sums_;
  std::vector<Golems> golems_;
  std::vector<uint32_t> risen_places_;
  std::vector<uint64_t> first_golems_;  // By species.
  Histogram golem_counts_;
};

}  // namespace polyrules
