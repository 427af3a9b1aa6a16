#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/batch/lanes.h"
#include "core/analysis/batch/outcome_tables.h"

namespace polyrules {

// Raises the golems that a zap has seeded in a pile, and lets them consume it.
class GolemRaiser {
 public:
  struct Rising {
    uint32_t lane;
    SpeciesId species;
  };

  GolemRaiser(const OutcomeTables& tables, WordRows& words, size_t most_stacks, size_t most_lanes);

  // `marks` has those of all of each lane's stacks, and only the topmost seed counts. Returns the
  // monsters that rose.
  std::span<const Rising> Raise(const PileTable& pile, uint32_t stream,
                                std::span<const uint32_t> trials, const uint32_t* marks,
                                LaneRows& stacks);

 private:
  void RollRisers(const PileTable& pile, const LaneRows& stacks, size_t lanes);
  bool HasBoulder(const PileTable& pile, const LaneRows& stacks, size_t lane) const;

  const OutcomeTables& tables_;
  WordRows& words_;
  std::vector<Rising> risings_;
  // The rest are of the lanes that it works on: only those with a seed, unless most have one.
  LaneRows lanes_;  // The number of each among all of the pile's.
  LaneRows trials_;
  LaneRows stacks_;
  LaneRows seeds_;
  LaneRows units_;
  LaneRows tastes_;
  LaneRows appetites_;
  LaneRows consumed_;
};

}  // namespace polyrules
