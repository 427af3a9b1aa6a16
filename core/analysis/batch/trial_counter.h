#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/batch/kernels.h"
#include "core/analysis/batch/lane_counter.h"
#include "core/analysis/batch/pile_lanes.h"
#include "core/analysis/goal.h"
#include "core/analysis/histogram.h"

namespace polyrules {

// Counts the tallies that have one value for each trial: sums over stacks, golems, and goals.
class TrialCounter {
 public:
  TrialCounter(const OutcomeTables& tables, std::span<const Tally* const> tallies,
               size_t most_lanes);

  void StartBlock(size_t trials);
  // A monster rose in the trial at this place in the block. Piles come nearest first.
  void AddRising(uint32_t place, size_t zap, SpeciesId species) {
    Golems& golems = golems_[place];
    if (golems.count++ == 0) risen_places_.push_back(place);
    if (zap < golems.first_zap) golems = {golems.count, static_cast<uint32_t>(zap), species};
  }
  // The pile ends so in the trials at `places`, and no beam reached it unless `is_reached`. Where
  // a pile that is known isn't added, it is as it began.
  void AddPile(size_t pile, const PileLanes& stacks, std::span<const uint32_t> places,
               bool is_reached);
  void FinishBlock();

  // Adds what it has counted to the histograms of its tallies, and starts afresh.
  void Drain(std::vector<Histogram>& histograms);

 private:
  // Of the stacks or the units of some kinds.
  struct Sum {
    bool of_units = false;
    std::vector<uint32_t> of_known_pile;  // At the start, by pile; 0 for the others.
  };
  // One part of a goal.
  struct Condition {
    std::optional<size_t> sum;  // Or else it is about golems.
    WantedValue wanted;
  };
  struct Counted {
    size_t tally = 0;
    LaneCounter counter;
    std::optional<size_t> sum;  // Or else it is a goal.
    std::vector<Condition> conditions;
  };
  struct Golems {
    uint32_t count = 0;
    uint32_t first_zap = UINT32_MAX;
    SpeciesId first{};
  };

  size_t AddSum(bool of_units, const std::function<bool(const Item&)>& counts);
  size_t AddSum(const Tally& tally);
  std::vector<Condition> ConditionsOf(const Goal& goal);
  void Require(const Condition& condition, uint32_t* met);

  const OutcomeTables& tables_;
  std::span<const Tally* const> tallies_;
  size_t trials_ = 0;
  std::vector<Sum> sums_;
  std::vector<std::vector<uint32_t>> flags_;  // For each 32 sums, by kind.
  std::vector<Counted> counted_;
  LaneRows totals_;     // By sum and place.
  LaneRows pile_sums_;  // By sum and lane.
  LaneRows met_;
  LaneRows holds_;
  std::vector<FlaggedSum> flagged_;

  std::vector<Golems> golems_;  // By place.
  std::vector<uint32_t> risen_places_;
  std::vector<uint64_t> first_golems_;  // By species.
  Histogram golem_counts_;
};

}  // namespace polyrules
