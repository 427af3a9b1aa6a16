#include "core/env/arrays.h"

#include <algorithm>
#include <cstring>

// Highway compiles this file once for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/env/arrays.cc"
#include "hwy/foreach_target.h"  // Must come before highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace polyrules::env::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Rows are at least a vector wide. A row's last vector overlaps the one before.
template <typename Floats>
HWY_INLINE void ScaleWith(Floats floats, std::span<const int16_t> numbers, const Scaling& scaling,
                          float* HWY_RESTRICT out) {
  const hn::Rebind<int16_t, Floats> shorts;
  const hn::RebindToSigned<Floats> ints;
  const size_t columns = scaling.offsets.size();
  const size_t lanes = hn::Lanes(floats);
  const auto ceiling = hn::Set(floats, scaling.ceiling);
  for (size_t from = 0; from < columns; from += lanes) {
    const size_t first = std::min(from, columns - lanes);
    const auto offsets = hn::LoadU(floats, &scaling.offsets[first]);
    const auto factors = hn::LoadU(floats, &scaling.factors[first]);
    for (size_t i = first; i < numbers.size(); i += columns) {
      const auto whole = hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(shorts, &numbers[i])));
      hn::StoreU(hn::Min(hn::Mul(hn::Sub(whole, offsets), factors), ceiling), floats, out + i);
    }
  }
}

void Scale(std::span<const int16_t> numbers, const Scaling& scaling, float* out) {
  const hn::ScalableTag<float> widest;
  const hn::CappedTag<float, 4> narrow;
  if (scaling.offsets.size() >= hn::Lanes(widest)) return ScaleWith(widest, numbers, scaling, out);
  if (scaling.offsets.size() >= hn::Lanes(narrow)) return ScaleWith(narrow, numbers, scaling, out);
  ScaleWith(hn::CappedTag<float, 1>(), numbers, scaling, out);
}

void Spread(std::span<const uint8_t> bits, size_t width, int8_t* HWY_RESTRICT out) {
  const hn::CappedTag<int8_t, 64> bytes;
  const size_t lanes = hn::Lanes(bytes);
  const size_t stride = (width + 7) / 8;
  const size_t rows = bits.size() / stride;
  for (size_t row = 0; row < rows; ++row, out += width) {
    size_t i = 0;
    // A vector may run on into later rows, which overwrite it, but reads 8 bytes and must stop
    // short of the end.
    for (; lanes % 8 == 0 && i < width && row * width + i + lanes <= rows * width &&
           row * stride + i / 8 + 8 <= bits.size();
         i += lanes) {
      const auto set = hn::LoadMaskBits(bytes, &bits[row * stride + i / 8]);
      hn::StoreU(hn::IfThenElseZero(set, hn::Set(bytes, 1)), bytes, out + i);
    }
    for (; i < width; ++i) out[i] = static_cast<int8_t>(bits[row * stride + i / 8] >> (i % 8) & 1);
  }
}

bool Narrow(std::span<const int64_t> actions, size_t choices, uint8_t* HWY_RESTRICT out) {
  // The top bit is set by an action below 0, or by one past the last.
  uint64_t faults = 0;
  for (size_t i = 0; i < actions.size(); ++i) {
    const auto action = static_cast<uint64_t>(actions[i]);
    faults |= action | (choices - 1 - action);
    out[i] = static_cast<uint8_t>(action);
  }
  return faults >> 63 == 0;
}

}  // namespace polyrules::env::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace polyrules::env {

HWY_EXPORT(Scale);
HWY_EXPORT(Spread);
HWY_EXPORT(Narrow);

void ScaleRows(std::span<const int16_t> numbers, const Scaling& scaling, float* out) {
  HWY_DYNAMIC_DISPATCH(Scale)(numbers, scaling, out);
}

void SpreadMasks(std::span<const uint8_t> bits, size_t width, int8_t* out) {
  HWY_DYNAMIC_DISPATCH(Spread)(bits, width, out);
}

bool NarrowActions(std::span<const int64_t> actions, size_t choices, uint8_t* out) {
  return HWY_DYNAMIC_DISPATCH(Narrow)(actions, choices, out);
}

}  // namespace polyrules::env
#endif
