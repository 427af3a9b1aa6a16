#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/batch/hit_tables.h"
#include "core/analysis/batch/unknown_tables.h"
#include "core/state/actions.h"
// All that the batch engine draws from, for one scenario.

namespace polyrules {

// One place in a pile, or one of the contents of a container.
struct StackTable {
  // It starts as one of a run of OutcomeTables::starts, which its digits pick.
  uint32_t first_start = 0;
  uint32_t start_count = 1;
  std::vector<Digit> digits;
  // Or else it has unknowns of its own, and starts as a draw from this.
  std::optional<AliasRow> start_row;
  // Both the start and the first beam that reaches it, in one draw.
  std::optional<AliasRow> first_hit;

  KindRange kinds;  // That it can be in the end, unless it is gone.
  uint32_t most_units = 0;

  bool is_known() const { return digits.empty() && !start_row; }
};

struct PileTable {
  int distance = 0;
  // Top first. If any can spill, then an empty place for each of those, and one for a seed.
  std::vector<StackTable> stacks;
  bool is_known = true;
  bool may_have_boulders = false;
  bool may_rearrange = false;  // By spilling, or by boulders rising.
};

// What a seed of one material raises.
struct RiserTable {
  struct Outcome {
    SpeciesId species{};  // kNone if nothing can.
    int appetite = 0;
  };
  std::vector<Outcome> outcomes;
  std::vector<uint32_t> alias;
};

// A stack that no golem consumes.
inline constexpr uint32_t kNoFood = UINT32_MAX;

struct OutcomeTables : HitTables {
  const Item& KindOf(PackedStack stack) const { return kinds[packing.kind().Of(stack)]; }

  const Ruleset* ruleset = nullptr;
  std::vector<Direction> zaps;
  std::vector<PileTable> piles;
  std::vector<StackTable> contents;  // As World::contents, in a game where they spill.
  std::vector<PackedStack> starts;
  uint32_t most_units = 0;  // In all the piles together.
  UnknownTables unknowns;

  std::vector<uint32_t> foods;  // By kind: its material, or kNoFood.
  std::array<std::array<RiserTable, 2>, kMaterialNames.size()> risers;  // By seed and boulder.
  // By Luck above the least, and by units until it is certain: how many words make a shudder seed.
  int least_luck = 0;
  std::vector<std::vector<uint64_t>> seeding_words;
};

// The enumerator's budget for one scenario. It bounds the time and the memory.
inline constexpr int64_t kTableBudget = 1 << 21;

// Fails with FAILED_PRECONDITION, saying why, unless beams meet nothing but piles.
absl::Status CheckBatchCovers(const Scenario& scenario);

// Fails as that does, or likewise if the tables would be too large. It rolls the
// details that are read and those of `also_rolled`, which should make no difference.
absl::StatusOr<OutcomeTables> BuildOutcomeTables(const Scenario& scenario, PropertiesRead read = {},
                                                 Details also_rolled = {});

}  // namespace polyrules
