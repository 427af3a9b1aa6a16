#ifndef POLYRULES_CORE_ANALYSIS_BATCH_KERNELS_H_
#define POLYRULES_CORE_ANALYSIS_BATCH_KERNELS_H_

#include <cstddef>
#include <cstdint>

#include "core/analysis/batch/outcome_tables.h"
// The batch engine's inner loops. A lane is a trial, and each call handles one stack of a pile in
// `lanes` of them, rounded up to kPhiloxWidth. Every SIMD target gives the same results.

namespace polyrules {

// A beam hits a stack that is in the same state, `resting`, in every lane. Each outcome's place in
// its row is ORed into `seen`: so that is nonzero once a stack is affected, and odd once one seeds.
void DrawFirstOutcomes(const OutcomeTables& tables, Cell resting, const uint32_t* words,
                       size_t lanes, Cell* cells, uint32_t* seen);

// The same for stacks in any states, in the lanes where `hit` is all ones.
void DrawNextOutcomes(const OutcomeTables& tables, const uint32_t* hit, const uint32_t* words,
                      size_t lanes, Cell* cells, uint32_t* seen);

// Golems come to a stack, and consume it or pass it by. `seeds` are their materials.
void FeedGolems(const OutcomeTables& tables, const uint32_t* seeds, const uint32_t* words,
                size_t lanes, Cell* cells, uint32_t* appetites);

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_BATCH_KERNELS_H_
