#pragma once

// Between a batch's compact rows and the arrays that learners use, with SIMD.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace polyrules::env {

// Takes a column's number x to min((x - offset) * factor, ceiling).
struct Scaling {
  std::vector<float> offsets;
  std::vector<float> factors;
  float ceiling = 0;
};

// `numbers` are whole rows.
void ScaleRows(std::span<const int16_t> numbers, const Scaling& scaling, float* out);

// From rows of `width` bits, each padded to whole bytes, to a byte for each bit.
void SpreadMasks(std::span<const uint8_t> bits, size_t width, int8_t* out);

// Whether all are below `choices`, which is at most 255. Only then is `out` of any use.
bool NarrowActions(std::span<const int64_t> actions, size_t choices, uint8_t* out);

}  // namespace polyrules::env
