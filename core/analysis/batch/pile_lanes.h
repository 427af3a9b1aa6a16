#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/batch/lanes.h"
#include "core/analysis/batch/outcome_tables.h"

namespace polyrules {

// One pile at a time, in each of the trials in which some beam reaches it.
class PileLanes {
 public:
  struct Rising {
    uint32_t lane;
    SpeciesId species;
  };

  PileLanes(const OutcomeTables& tables, WordRows& words, size_t most_stacks, size_t most_lanes);

  // `trials` are the low halves of the lanes' trial numbers, and must outlive the zaps.
  void Start(const PileTable& pile, const uint32_t* trials, size_t lanes);

  // A beam hits the pile in the lanes where `hit` is all ones; in all, if that is null.
  void Zap(size_t zap, const uint32_t* hit);

  // Nonzero in the lanes where the last zap affected the pile.
  const uint32_t* affected() const { return seen_[0]; }
  // The monsters that the last zap raised.
  std::span<const Rising> risings() const { return risings_; }
  const Cell* cells(size_t stack) const { return cells_[stack]; }

 private:
  struct Seeding {
    uint32_t lane;
    Material material;
  };

  void Hit(size_t zap, const uint32_t* hit);
  void FindSeeds();
  void SpillContents(size_t lane, size_t zap);
  void RaiseGolems(size_t zap);
  void Consume(bool packed, size_t lanes);
  void RaiseBouldersIn(size_t lane);

  bool HasEnoughForGolem(size_t lane) const;
  bool HasBoulder(size_t lane) const;
  bool IsBoulder(Cell cell) const;
  void ReadColumn(size_t lane);
  void WriteColumn(size_t lane);

  const OutcomeTables& tables_;
  WordRows& words_;
  const PileTable* pile_ = nullptr;
  const uint32_t* trials_ = nullptr;
  size_t lanes_ = 0;
  size_t stacks_ = 0;

  LaneRows cells_;
  LaneRows seen_;
  LaneRows seeded_;
  std::vector<Seeding> seedings_;
  std::vector<Rising> risings_;
  // The lanes where a golem rises, packed together.
  LaneRows golem_cells_;
  LaneRows golem_trials_;
  LaneRows seeds_;
  LaneRows appetites_;
  std::vector<Cell> column_;  // The stacks of one lane, without those that are gone.
};

}  // namespace polyrules
