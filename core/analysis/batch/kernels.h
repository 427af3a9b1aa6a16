#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/analysis/batch/outcome_tables.h"
// The batch engine's inner loops. A lane is a trial, and most calls handle one stack of a pile in
// `lanes` of them, rounded up to a whole vector. A list may be written up to a vector past its end.
// Every SIMD target gives the same results.

namespace polyrules {

// DrawFromAliasRow in every lane.
void DrawOutcomes(const uint32_t* alias, uint32_t size, const uint32_t* words, size_t lanes,
                  uint32_t* outcomes);

// Draws a stack from the same row in every lane, and adds its marks to `marks`.
void DrawStacks(const HitTables& tables, AliasRow row, const uint32_t* words, size_t lanes,
                PackedStack* stacks, uint32_t* marks);

struct HitLanes {
  size_t lanes = 0;
  const uint32_t* hit = nullptr;  // All ones where a beam hits, and else 0.
  const uint32_t* words = nullptr;
  const uint32_t* fusing_words = nullptr;  // Null if no stack has more than kManyUnits.
  PackedStack* stacks = nullptr;
  uint32_t* marks = nullptr;
};

// A beam hits stacks of any kinds. Those that shudder are only marked as affected: it lists their
// lanes, and returns how many they are.
size_t HitAnyStacks(const HitTables& tables, const HitLanes& lanes, uint32_t* shuddering);

// Lists the lanes whose word has this bit set, or else clear, and returns how many they are.
size_t ListLanesWith(uint32_t bit, bool is_set, const uint32_t* words, size_t lanes,
                     uint32_t* list);
// The same for the words that are at least this, as signed numbers.
size_t ListLanesAtLeast(int least, const uint32_t* words, size_t lanes, uint32_t* list);

// Copies the listed lanes of a row to the start of another.
void GatherLanes(const uint32_t* row, const uint32_t* list, size_t count, uint32_t* gathered);

// Going down a pile, keeps the topmost stack that is marked as a seed, and adds up the units.
void FindSeeds(Packing packing, const PackedStack* stacks, size_t lanes, PackedStack* seeds,
               uint32_t* units);

struct GolemLanes {
  size_t lanes = 0;
  const uint32_t* tastes = nullptr;  // Their seeds' materials.
  uint32_t* appetites = nullptr;
  const uint32_t* names = nullptr;  // What each lane is called in the list.
};

// Golems come to a stack, and consume it or pass it by. Lists the lanes where they consume it, and
// returns how many they are.
size_t FeedGolems(const OutcomeTables& tables, const GolemLanes& golems, KindRange kinds,
                  const PackedStack* stacks, const uint32_t* words, uint32_t* consumed);

// A sum over the stacks whose kind has a flag.
struct FlaggedSum {
  uint32_t flag = 0;
  bool of_units = false;  // Rather than of stacks.
  uint32_t* sums = nullptr;
};

// Adds a stack to each of the sums. `flags` is by kind.
void AddToSums(Packing packing, const uint32_t* flags, KindRange kinds, const PackedStack* stacks,
               size_t lanes, std::span<const FlaggedSum> sums);

}  // namespace polyrules
