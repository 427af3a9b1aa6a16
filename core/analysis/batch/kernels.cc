#include "core/analysis/batch/kernels.h"

#include "core/rules/item/golem.h"

// Highway compiles this file once for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/analysis/batch/kernels.cc"
#include "hwy/foreach_target.h"  // Must come before highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace polyrules::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint32_t, kPhiloxWidth>;
using Vector = hn::Vec<Words>;

HWY_INLINE Vector Gather(const uint32_t* table, Vector index) {
  return hn::GatherIndex(Words(), table, hn::BitCast(hn::RebindToSigned<Words>(), index));
}

// DrawFromAliasRow, once the entry is loaded.
HWY_INLINE Vector Outcome(Vector entry, Vector mask, Vector word) {
  return hn::And(hn::IfThenElse(hn::Lt(hn::Or(word, mask), entry), word, entry), mask);
}

HWY_INLINE hn::Mask<Words> IsOdd(Vector word) { return hn::TestBit(word, hn::Set(Words(), 1)); }

HWY_INLINE void Record(Vector start, Vector outcome, Cell* cells, uint32_t* seen) {
  const Words tag;
  const Vector cell = hn::Add(start, outcome);
  const Vector before = hn::LoadU(tag, seen);
  hn::StoreU(cell, tag, cells);
  const auto stays = hn::Or(IsOdd(before), hn::Eq(outcome, hn::Zero(tag)));
  hn::StoreU(hn::IfThenElse(stays, before, cell), tag, seen);
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
// Up to this size, permuting a row's vectors is faster than a gather.
constexpr uint32_t kLargestPermutedRow = 512;

// Only the low bits of `word` count.
template <uint32_t kSize>
HWY_INLINE Vector Permute(const uint32_t* row, Vector word) {
  const Words tag;
  constexpr uint32_t kHalf = kSize / 2;
  if constexpr (kHalf == hn::MaxLanes(Words())) {
    // Highway 1.0 has no look-up in two vectors.
    return Vector{_mm512_permutex2var_epi32(hn::LoadU(tag, row).raw, word.raw,
                                            hn::LoadU(tag, row + kHalf).raw)};
  } else {
    return hn::IfThenElse(hn::TestBit(word, hn::Set(tag, kHalf)), Permute<kHalf>(row + kHalf, word),
                          Permute<kHalf>(row, word));
  }
}

// Returns false if the row is too small or too large.
template <uint32_t kSize = kLargestPermutedRow>
HWY_INLINE bool FirstByPermuting(const uint32_t* HWY_RESTRICT row, uint32_t size, Vector start,
                                 const uint32_t* words, size_t lanes, Cell* HWY_RESTRICT cells,
                                 uint32_t* HWY_RESTRICT seen) {
  const Words tag;
  if (size == kSize) {
    for (size_t i = 0; i < lanes; i += hn::Lanes(tag)) {
      const Vector word = hn::LoadU(tag, words + i);
      Record(start, Outcome(Permute<kSize>(row, word), hn::Set(tag, kSize - 1), word), cells + i,
             seen + i);
    }
    return true;
  }
  if constexpr (kSize > 2 * hn::MaxLanes(Words())) {
    return FirstByPermuting<kSize / 2>(row, size, start, words, lanes, cells, seen);
  }
  return false;
}
#endif

void First(const OutcomeTables& tables, Cell resting, const uint32_t* words, size_t lanes,
           Cell* cells, uint32_t* seen) {
  const Words tag;
  const uint32_t* const row = &tables.alias[resting];
  const uint32_t size = RowMask(tables.next_row[resting]) + 1;
  const Vector start = hn::Set(tag, resting);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  if (FirstByPermuting(row, size, start, words, lanes, cells, seen)) return;
#endif
  const Vector mask = hn::Set(tag, size - 1);
  for (size_t i = 0; i < lanes; i += hn::Lanes(tag)) {
    const Vector word = hn::LoadU(tag, words + i);
    Record(start, Outcome(Gather(row, hn::And(word, mask)), mask, word), cells + i, seen + i);
  }
}

void Next(const OutcomeTables& tables, const uint32_t* hit, const uint32_t* words, size_t lanes,
          Cell* cells, uint32_t* seen) {
  const Words tag;
  const uint32_t* const alias = tables.alias.data();
  const uint32_t* const next_row = tables.next_row.data();
  const Vector one = hn::Set(tag, 1);
  for (size_t i = 0; i < lanes; i += hn::Lanes(tag)) {
    const Vector row = Gather(next_row, hn::LoadU(tag, cells + i));
    const Vector start = hn::ShiftRight<kRowSizeBits>(row);
    const Vector size = hn::Shl(one, hn::And(row, hn::Set(tag, (1U << kRowSizeBits) - 1)));
    // With a mask of 0 the outcome is the first: left alone.
    const Vector mask = hn::And(hn::Sub(size, one), hn::LoadU(tag, hit + i));
    const Vector word = hn::LoadU(tag, words + i);
    const Vector outcome = Outcome(Gather(alias, hn::Add(start, hn::And(word, mask))), mask, word);
    Record(start, outcome, cells + i, seen + i);
  }
}

// Whether word * one_in < 2^32, by halves, as there is no high multiply. one_in is below 2^16.
HWY_INLINE hn::Mask<Words> OneIn(Vector one_in, Vector word) {
  const Vector low = hn::Mul(hn::And(word, hn::Set(Words(), 0xFFFF)), one_in);
  const Vector high = hn::Add(hn::Mul(hn::ShiftRight<16>(word), one_in), hn::ShiftRight<16>(low));
  return hn::Eq(hn::ShiftRight<16>(high), hn::Zero(Words()));
}

void Feed(const OutcomeTables& tables, const uint32_t* seeds, const uint32_t* words, size_t lanes,
          Cell* cells, uint32_t* appetites) {
  // The odds are the rule's own, provided that they keep this shape.
  constexpr uint32_t kWhimBase = WhimOdds(0).out_of;
  static_assert(WhimOdds(999).ways == 1 && WhimOdds(999).out_of == kWhimBase + 999 && kGone == 0);
  const Words tag;
  const uint32_t* const foods = tables.food.data();
  for (size_t i = 0; i < lanes; i += hn::Lanes(tag)) {
    const Vector cell = hn::LoadU(tag, cells + i);
    const Vector appetite = hn::LoadU(tag, appetites + i);
    const Vector food = Gather(foods, cell);
    const auto to_taste =
        hn::Eq(hn::ShiftRight<kFoodQuantityBits>(food), hn::LoadU(tag, seeds + i));
    const auto whim = OneIn(hn::Add(appetite, hn::Set(tag, kWhimBase)), hn::LoadU(tag, words + i));
    const Vector quantity = hn::And(food, hn::Set(tag, (1U << kFoodQuantityBits) - 1));
    const Vector eaten = hn::IfThenElseZero(hn::Xor(to_taste, whim), hn::Min(quantity, appetite));
    hn::StoreU(hn::Sub(appetite, eaten), tag, appetites + i);
    hn::StoreU(hn::IfThenElseZero(hn::Eq(eaten, hn::Zero(tag)), cell), tag, cells + i);
  }
}

size_t ListOdd(const uint32_t* words, size_t lanes, uint32_t* list) {
  const Words tag;
  size_t count = 0;
  for (uint32_t i = 0; i < lanes; i += hn::Lanes(tag)) {
    const auto odd = hn::And(IsOdd(hn::LoadU(tag, words + i)), hn::FirstN(tag, lanes - i));
    // Not CompressStore, whose instruction is very slow on some processors.
    hn::StoreU(hn::Compress(hn::Add(hn::Iota(tag, 0), hn::Set(tag, i)), odd), tag, list + count);
    count += hn::CountTrue(tag, odd);
  }
  return count;
}

}  // namespace polyrules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace polyrules {

HWY_EXPORT(First);
HWY_EXPORT(Next);
HWY_EXPORT(Feed);
HWY_EXPORT(ListOdd);

void DrawFirstOutcomes(const OutcomeTables& tables, Cell resting, const uint32_t* words,
                       size_t lanes, Cell* cells, uint32_t* seen) {
  HWY_DYNAMIC_DISPATCH(First)(tables, resting, words, lanes, cells, seen);
}

void DrawNextOutcomes(const OutcomeTables& tables, const uint32_t* hit, const uint32_t* words,
                      size_t lanes, Cell* cells, uint32_t* seen) {
  HWY_DYNAMIC_DISPATCH(Next)(tables, hit, words, lanes, cells, seen);
}

void FeedGolems(const OutcomeTables& tables, const uint32_t* seeds, const uint32_t* words,
                size_t lanes, Cell* cells, uint32_t* appetites) {
  HWY_DYNAMIC_DISPATCH(Feed)(tables, seeds, words, lanes, cells, appetites);
}

size_t ListOddLanes(const uint32_t* words, size_t lanes, uint32_t* list) {
  return HWY_DYNAMIC_DISPATCH(ListOdd)(words, lanes, list);
}

}  // namespace polyrules
#endif
