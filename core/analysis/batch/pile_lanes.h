#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/batch/golem_raiser.h"
#include "core/analysis/batch/lanes.h"
#include "core/analysis/batch/outcome_tables.h"
#include "core/analysis/batch/unknown_lanes.h"

namespace polyrules {

// One pile at a time, in some of the trials of a block.
class PileLanes {
 public:
  PileLanes(const OutcomeTables& tables, const UnknownLanes& unknowns, WordRows& words,
            size_t most_stacks, size_t most_lanes);

  // The lanes are the trials at `places` in the block, and `trials` are the low halves of their
  // numbers. Both must outlive the zaps. `is_reached` says that there will be one.
  void Start(size_t pile, std::span<const uint32_t> places, const uint32_t* trials,
             bool is_reached);

  // A beam hits the pile in the lanes where `hit` is all ones. Returns the monsters that rose.
  std::span<const GolemRaiser::Rising> Zap(size_t zap, const uint32_t* hit);

  // In each lane, the marks that the last zap left on any stack, among other bits.
  const uint32_t* marks() const { return marks_[0]; }
  const PackedStack* stacks(size_t stack) const { return stacks_[stack]; }

 private:
  PackedStack StartOf(const StackTable& stack, size_t lane) const;
  void Hit(size_t zap, const uint32_t* hit);
  void Shudder(size_t zap, size_t stack, std::span<const uint32_t> lanes);
  void SpillContents(size_t lane, size_t zap);
  void RaiseBouldersIn(size_t lane);

  bool IsBoulder(PackedStack stack) const;
  void ReadColumn(size_t lane);
  void WriteColumn(size_t lane);

  const OutcomeTables& tables_;
  const UnknownLanes& unknowns_;
  WordRows& words_;
  WordRows shudder_words_;
  GolemRaiser golems_;
  const PileTable* pile_ = nullptr;
  std::span<const uint32_t> places_;
  const uint32_t* trials_ = nullptr;
  size_t lanes_ = 0;
  bool is_first_hit_ = false;

  LaneRows stacks_;
  LaneRows before_;  // The stacks before the zap, where they may spill.
  LaneRows marks_;
  LaneRows fusing_words_;
  LaneRows shuddering_;
  LaneRows shudder_trials_;
  std::vector<PackedStack> column_;  // The stacks of one lane, without those that are gone.
};

}  // namespace polyrules
