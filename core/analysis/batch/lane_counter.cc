#include "core/analysis/batch/lane_counter.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/analysis/batch/lanes.h"

// Highway compiles this file once for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/analysis/batch/lane_counter.cc"
#include "hwy/foreach_target.h"  // Must come before highway.h.
#include "hwy/highway.h"

#ifndef POLYRULES_LANE_COUNTER_CONSTANTS
#define POLYRULES_LANE_COUNTER_CONSTANTS
namespace polyrules {
constexpr uint32_t kValuesPerWord = 32;
constexpr size_t kPlanes = 13;
constexpr size_t kPlaneWidth = 16;  // In words: the widest vector's.
}  // namespace polyrules
#endif

HWY_BEFORE_NAMESPACE();
namespace polyrules::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Only these shift each lane by its own count, and give 0 for a count past the word.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

using Words = hn::ScalableTag<uint32_t>;
using Vector = hn::Vec<Words>;
constexpr size_t kWidth = hn::MaxLanes(Words());

struct OneHot {
  Vector mask;  // Of the field, in place.
  Vector low;
  int shift;
};

// Adds 2^kDepth vectors to the planes below kDepth, and returns what carries out of them. Unless
// the vectors are whole, only `lanes` count.
template <size_t kDepth, bool kWhole, bool kShifts>
HWY_INLINE Vector AddUp(const uint32_t* words, ptrdiff_t lanes, const OneHot& code,
                        Vector* planes) {
  const Words tag;
  if constexpr (kDepth == 0) {
    Vector value = hn::And(hn::LoadU(tag, words), code.mask);
    if constexpr (kShifts) value = hn::ShiftRightSame(value, code.shift);
    const Vector bit = hn::Shl(hn::Set(tag, 1), hn::Sub(value, code.low));
    return kWhole ? bit : hn::IfThenElseZero(hn::FirstN(tag, std::max<ptrdiff_t>(lanes, 0)), bit);
  } else {
    constexpr ptrdiff_t kHalf = kWidth << (kDepth - 1);
    const Vector one = AddUp<kDepth - 1, kWhole, kShifts>(words, lanes, code, planes);
    const Vector other =
        AddUp<kDepth - 1, kWhole, kShifts>(words + kHalf, lanes - kHalf, code, planes);
    const Vector differ = hn::Xor(one, other);
    const Vector carry = hn::Xor(one, hn::And(differ, hn::Xor(one, planes[kDepth - 1])));
    planes[kDepth - 1] = hn::Xor(differ, planes[kDepth - 1]);
    return carry;
  }
}

template <size_t kDepth, bool kWhole, bool kShifts>
HWY_INLINE void AddChunk(const uint32_t* words, ptrdiff_t lanes, const OneHot& code,
                         Vector* planes) {
  Vector carry = AddUp<kDepth, kWhole, kShifts>(words, lanes, code, planes);
#pragma GCC unroll 16
  for (size_t plane = kDepth; plane < kPlanes; ++plane) {
    const Vector before = planes[plane];
    planes[plane] = hn::Xor(before, carry);
    carry = hn::And(before, carry);
  }
}

template <bool kShifts>
HWY_INLINE void AddRow(const uint32_t* words, ptrdiff_t lanes, const OneHot& code,
                       uint32_t* stored) {
  constexpr ptrdiff_t kLongChunk = kWidth << 4;
  constexpr ptrdiff_t kShortChunk = kWidth << 2;
  static_assert(kLaneMultiple % kShortChunk == 0);
  const Words tag;
  Vector planes[kPlanes];
#pragma GCC unroll 16
  for (size_t plane = 0; plane < kPlanes; ++plane)
    planes[plane] = hn::LoadU(tag, stored + plane * kPlaneWidth);
  for (; lanes >= kLongChunk; lanes -= kLongChunk, words += kLongChunk) {
    AddChunk<4, true, kShifts>(words, lanes, code, planes);
  }
  for (; lanes > 0; lanes -= kShortChunk, words += kShortChunk) {
    AddChunk<2, false, kShifts>(words, lanes, code, planes);
  }
#pragma GCC unroll 16
  for (size_t plane = 0; plane < kPlanes; ++plane)
    hn::StoreU(planes[plane], tag, stored + plane * kPlaneWidth);
}

size_t PlaneLanes() { return kWidth; }

// Counts the 32 values from `low`.
void AddToPlanes(const uint32_t* words, size_t lanes, BitField field, uint32_t low,
                 uint32_t* planes) {
  const OneHot code{hn::Set(Words(), field.mask << field.shift), hn::Set(Words(), low),
                    field.shift};
  const auto count = static_cast<ptrdiff_t>(lanes);
  field.shift == 0 ? AddRow<false>(words, count, code, planes)
                   : AddRow<true>(words, count, code, planes);
}

// Returns the count of one of those values.
uint64_t ReadPlanes(const uint32_t* planes, uint32_t value) {
  const Words tag;
  uint64_t count = 0;
  for (size_t plane = 0; plane < kPlanes; ++plane) {
    const Vector digits = hn::LoadU(tag, planes + plane * kPlaneWidth);
    count += hn::CountTrue(tag, hn::TestBit(digits, hn::Set(tag, 1U << value))) << plane;
  }
  return count;
}

#else

size_t PlaneLanes() { return 0; }
void AddToPlanes(const uint32_t*, size_t, BitField, uint32_t, uint32_t*) {}
uint64_t ReadPlanes(const uint32_t*, uint32_t) { return 0; }

#endif

}  // namespace polyrules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace polyrules {
namespace {

constexpr uint32_t kMostDenseValues = 1 << 16;
// Neighbouring lanes often have one value, and an increment waits for the last of its counter.
constexpr size_t kCountsPerValue = 4;
constexpr size_t kGroupWords = kPlanes * kPlaneWidth;

}  // namespace

HWY_EXPORT(PlaneLanes);
HWY_EXPORT(AddToPlanes);
HWY_EXPORT(ReadPlanes);

LaneCounter::LaneCounter(BitField field, uint32_t low, uint32_t high)
    : field_(field), low_(low), high_(high) {
  const size_t width = HWY_DYNAMIC_DISPATCH(PlaneLanes)();
  if (high - low <= kFewValues && width > 0) {
    planes_.resize((high - low + kValuesPerWord - 1) / kValuesPerWord * kGroupWords);
    room_ = room_when_empty_ = ((size_t{1} << kPlanes) - 1) * width;
  }
  if (high <= kMostDenseValues || !planes_.empty()) counts_.resize(high * kCountsPerValue);
}

void LaneCounter::Add(const uint32_t* words, size_t lanes) {
  if (planes_.empty()) return AddEach(words, lanes);
  const size_t room = lanes + kLaneMultiple;
  assert(room <= room_when_empty_);
  if (room > room_) EmptyPlanes();
  room_ -= room;
  for (size_t group = 0; group * kGroupWords < planes_.size(); ++group) {
    HWY_DYNAMIC_DISPATCH(AddToPlanes)
    (words, lanes, field_, low_ + group * kValuesPerWord, &planes_[group * kGroupWords]);
  }
}

void LaneCounter::AddEach(const uint32_t* words, size_t lanes) {
  const BitField field = field_;
  if (counts_.empty()) {
    for (size_t lane = 0; lane < lanes; ++lane) scattered_.Add(field.Of(words[lane]));
    return;
  }
  uint64_t* const counts = counts_.data();
#pragma GCC unroll 4
  for (size_t lane = 0; lane < lanes; ++lane) {
    ++counts[field.Of(words[lane]) * kCountsPerValue + lane % kCountsPerValue];
  }
}

void LaneCounter::EmptyPlanes() {
  for (uint32_t value = 0; !planes_.empty() && value < high_ - low_; ++value) {
    counts_[(low_ + value) * kCountsPerValue] += HWY_DYNAMIC_DISPATCH(ReadPlanes)(
        &planes_[value / kValuesPerWord * kGroupWords], value % kValuesPerWord);
  }
  std::ranges::fill(planes_, 0);
  room_ = room_when_empty_;
}

void LaneCounter::Drain(absl::FunctionRef<void(uint32_t, uint64_t)> tell) {
  EmptyPlanes();
  for (size_t i = low_ * kCountsPerValue; i < counts_.size(); ++i) {
    if (counts_[i] > 0) tell(i / kCountsPerValue, std::exchange(counts_[i], 0));
  }
  if (!counts_.empty()) return;
  for (const auto& [value, count] : std::exchange(scattered_, {}).Bins()) {
    if (value >= low_) tell(value, count);
  }
}

}  // namespace polyrules
#endif
