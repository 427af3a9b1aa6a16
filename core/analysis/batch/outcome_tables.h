#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "core/chance/dice.h"
#include "core/state/actions.h"
// What a beam can do to each stack of a scenario, found by running the enumerator over the rules.
//
// A *state* is a stack with only its lasting properties: those that later zaps or the batch
// engine's tallies read. Each state that a beam can hit has a *row* of *cells*, one for each
// outcome. Its first cell is being left alone, and its odd cells are those that seed a golem. In a
// running batch every stack is held as the cell that it last drew.

namespace polyrules {

using Cell = uint32_t;
inline constexpr Cell kGone = 0;

// A row's first cell and the base-2 logarithm of its size, in one word for the sake of gathers.
inline constexpr int kRowSizeBits = 5;
constexpr Cell RowStart(uint32_t row) { return row >> kRowSizeBits; }
constexpr uint32_t RowMask(uint32_t row) { return (1U << (row % (1U << kRowSizeBits))) - 1; }

// A stack as a golem sees it: its material over its quantity, or 0 if it can't be consumed.
inline constexpr int kFoodQuantityBits = 16;

struct PileTable {
  int distance = 0;
  std::vector<Cell> cells;  // Top first, then kGone for each stack that could spill.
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

struct OutcomeTables {
  const Item& StateOf(Cell cell) const { return states[state[cell]]; }

  const Ruleset* ruleset = nullptr;
  std::vector<Direction> zaps;
  std::vector<PileTable> piles;
  std::vector<Item> states;    // The first, of no type and no units, is that of kGone.
  std::vector<Cell> contents;  // As World::contents, in a game where they spill.
  std::array<std::array<RiserTable, 2>, kMaterialNames.size()> risers;  // By seed and boulder.

  // By cell.
  std::vector<uint32_t> alias;
  std::vector<uint32_t> state;     // That it leads to.
  std::vector<uint32_t> source;    // The state whose row it is in.
  std::vector<uint32_t> next_row;  // That of the state that it leads to.
  std::vector<uint32_t> food;
};

// The enumerator's budget for one scenario. It bounds the time and the memory.
inline constexpr int64_t kTableBudget = 1 << 20;

// The only detail that decides what a stack can become later.
inline constexpr Details kLastingDetails = {Detail::kTimesRead};

// Fails with FAILED_PRECONDITION, saying why, where the batch engine doesn't apply.
absl::StatusOr<OutcomeTables> BuildOutcomeTables(const Scenario& scenario,
                                                 Details details = kLastingDetails);

}  // namespace polyrules
