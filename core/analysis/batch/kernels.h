#pragma once

#include <cstddef>
#include <cstdint>

#include "core/analysis/batch/outcome_tables.h"
// The batch engine's inner loops. A lane is a trial, and each call handles one stack of a pile in
// `lanes` of them, rounded up to kPhiloxWidth. Every SIMD target gives the same results.

namespace polyrules {

// A beam hits a stack that is in the same state, `resting`, in every lane. `seen` takes the cell of
// each stack that is affected, until one seeds: so it is nonzero once a stack is affected, and the
// odd cell of the topmost that seeds, if any does.
void DrawFirstOutcomes(const OutcomeTables& tables, Cell resting, const uint32_t* words,
                       size_t lanes, Cell* cells, uint32_t* seen);

// The same for stacks in any states, in the lanes where `hit` is all ones.
void DrawNextOutcomes(const OutcomeTables& tables, const uint32_t* hit, const uint32_t* words,
                      size_t lanes, Cell* cells, uint32_t* seen);

// Golems come to a stack, and consume it or pass it by. `seeds` are their materials.
void FeedGolems(const OutcomeTables& tables, const uint32_t* seeds, const uint32_t* words,
                size_t lanes, Cell* cells, uint32_t* appetites);

// Lists the lanes, of exactly `lanes`, whose word is odd, and returns how many they are. It may
// write up to a vector past the end of the list.
size_t ListOddLanes(const uint32_t* words, size_t lanes, uint32_t* list);

}  // namespace polyrules
