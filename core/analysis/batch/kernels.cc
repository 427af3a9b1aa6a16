#include "core/analysis/batch/kernels.h"

#include <array>
#include <bit>

#include "core/chance/philox.h"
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
using Signed = hn::RebindToSigned<Words>;
using Vector = hn::Vec<Words>;

HWY_INLINE Vector All(uint32_t word) { return hn::Set(Words(), word); }
HWY_INLINE Vector Load(const uint32_t* words) { return hn::LoadU(Words(), words); }
HWY_INLINE void Store(Vector vector, uint32_t* words) { hn::StoreU(vector, Words(), words); }

HWY_INLINE Vector Gather(const uint32_t* table, Vector index) {
  return hn::GatherIndex(Words(), table, hn::BitCast(Signed(), index));
}

// Not CompressStore, whose instruction is very slow on some processors.
HWY_INLINE void Append(Vector words, hn::Mask<Words> chosen, uint32_t* list, size_t& count) {
#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 && HWY_TARGET <= HWY_SSSE3
  // Here Highway 1.0's Compress copies its table at every call.
  static constexpr auto kChosenLanes = [] {
    std::array<std::array<int32_t, hn::MaxLanes(Words())>, 1U << hn::MaxLanes(Words())> lanes{};
    for (size_t bits = 0; bits < lanes.size(); ++bits) {
      for (size_t left = bits, i = 0; left != 0; left &= left - 1)
        lanes[bits][i++] = std::countr_zero(left);
    }
    return lanes;
  }();
  std::array<uint8_t, 8> bits{};
  hn::StoreMaskBits(Words(), chosen, bits.data());
  Store(hn::TableLookupLanes(words, hn::SetTableIndices(Words(), kChosenLanes[bits[0]].data())),
        list + count);
#else
  Store(hn::Compress(words, chosen), list + count);
#endif
  count += hn::CountTrue(Words(), chosen);
}

HWY_INLINE Vector LaneNumbers(size_t first) { return hn::Add(hn::Iota(Words(), 0), All(first)); }

// DrawFromAliasRow, once the entry is loaded.
HWY_INLINE Vector Outcome(Vector entry, Vector mask, Vector word) {
  return hn::And(hn::IfThenElse(hn::Lt(hn::Or(word, mask), entry), word, entry), mask);
}

// Up to this size, permuting a table's vectors is faster than a gather.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
constexpr uint32_t kLargestPermuted = 256;
#elif HWY_TARGET == HWY_AVX2
constexpr uint32_t kLargestPermuted = 64;
#else
constexpr uint32_t kLargestPermuted = 0;
#endif
static_assert(kLargestPermuted <= kTableSlack);

template <uint32_t kSize>
class LookUp;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
// A table of kSize words, held in vectors.
template <uint32_t kSize>
class LookUp {
 public:
  HWY_INLINE explicit LookUp(const uint32_t* table) {
#pragma GCC unroll 16
    for (size_t i = 0; i < kSize / kWidth; ++i) vectors_[i] = Load(table + i * kWidth);
  }

  HWY_INLINE Vector operator()(Vector index) const { return Within<kSize>(vectors_, index); }

 private:
  static constexpr size_t kWidth = hn::MaxLanes(Words());
  static constexpr size_t kPermutedAtOnce = HWY_TARGET <= HWY_AVX3 ? 2 * kWidth : kWidth;

  template <uint32_t kPart>
  static HWY_INLINE Vector Within(const Vector* part, Vector index) {
    constexpr uint32_t kHalf = kPart / 2;
    if constexpr (kPart == kPermutedAtOnce) {
      // Highway 1.0 has no look-up in two vectors, nor one that ignores an index's high bits.
#if HWY_TARGET <= HWY_AVX3
      return Vector{_mm512_permutex2var_epi32(part[0].raw, index.raw, part[1].raw)};
#else
      return Vector{_mm256_permutevar8x32_epi32(part[0].raw, index.raw)};
#endif
    } else {
      return hn::IfThenElse(hn::TestBit(index, All(kHalf)),
                            Within<kHalf>(part + kHalf / kWidth, index),
                            Within<kHalf>(part, index));
    }
  }

  Vector vectors_[kSize / kWidth];
};
#endif

// A table of any size.
template <>
class LookUp<0> {
 public:
  HWY_INLINE explicit LookUp(const uint32_t* table) : table_(table) {}
  HWY_INLINE Vector operator()(Vector index) const { return Gather(table_, index); }

 private:
  const uint32_t* table_;
};

// Calls `Kernel<kSize>::Run` with the least kSize that LookUp has for a table of this size. The
// table must be readable up to that.
template <template <uint32_t> class Kernel, uint32_t kSize = 32, typename... Arguments>
HWY_INLINE auto ForTableOf([[maybe_unused]] uint32_t size, Arguments... arguments) {
  if constexpr (kSize > kLargestPermuted) {
    return Kernel<0>::Run(arguments...);
  } else {
    return size <= kSize ? Kernel<kSize>::Run(arguments...)
                         : ForTableOf<Kernel, 2 * kSize>(size, arguments...);
  }
}

// The place of each stack's kind in a range. What is gone is given some place within it.
HWY_INLINE Vector PlaceIn(KindRange kinds, Packing packing, Vector stack) {
  return hn::Min(hn::Sub(hn::And(stack, All(packing.kind().mask)), All(kinds.low)),
                 All(kinds.high - kinds.low));
}

template <uint32_t kSize>
struct OutcomeKernel {
  static void Run(const uint32_t* alias, uint32_t size, const uint32_t* words, size_t lanes,
                  uint32_t* outcomes) {
    const Vector mask = All(size - 1);
    const LookUp<kSize> entry_of(alias);
    for (size_t i = 0; i < lanes; i += hn::Lanes(Words())) {
      const Vector word = Load(words + i);
      Store(Outcome(entry_of(hn::And(word, mask)), mask, word), outcomes + i);
    }
  }
};

void Outcomes(const uint32_t* alias, uint32_t size, const uint32_t* words, size_t lanes,
              uint32_t* outcomes) {
  ForTableOf<OutcomeKernel>(size, alias, size, words, lanes, outcomes);
}

template <uint32_t kSize>
struct DrawKernel {
  static void Run(const uint32_t* alias, const PackedStack* results, uint32_t size,
                  const uint32_t* words, size_t lanes, PackedStack* stacks, uint32_t* marks) {
    const Vector mask = All(size - 1);
    const LookUp<kSize> entry_of(alias);
    const LookUp<kSize> result_of(results);
    for (size_t i = 0; i < lanes; i += hn::Lanes(Words())) {
      const Vector word = Load(words + i);
      const Vector entry = entry_of(hn::And(word, mask));
      const Vector stack = result_of(Outcome(entry, mask, word));
      Store(stack, stacks + i);
      Store(hn::Or(Load(marks + i), stack), marks + i);
    }
  }
};

void DrawEach(const HitTables& tables, AliasRow row, const uint32_t* words, size_t lanes,
              PackedStack* stacks, uint32_t* marks) {
  ForTableOf<DrawKernel>(row.size, &tables.alias[row.start], &tables.results[row.start], row.size,
                         words, lanes, stacks, marks);
}

template <bool kMayBeLarge>
HWY_INLINE size_t HitEach(const HitTables& tables, HitLanes lanes, uint32_t* shuddering) {
  const Packing packing = tables.packing;
  const int shift = packing.units().shift;
  const uint32_t* const rows = tables.rows.data();
  const uint32_t* const alias = tables.alias.data();
  const PackedStack* const results = tables.results.data();
  const Vector many = All(kManyUnits);
  size_t count = 0;
  for (size_t i = 0; i < lanes.lanes; i += hn::Lanes(Words())) {
    const Vector before =
        hn::AndNot(All(packing.affected() | packing.seeded()), Load(lanes.stacks + i));
    const Vector units = hn::ShiftRightSame(before, shift);
    Vector size_class = hn::Min(units, many);
    if constexpr (kMayBeLarge) {
      const Vector excess =
          hn::Min(hn::Sub(units, All(kManyUnits + 1)), All(tables.unfused_words.size() - 1));
      const auto unfused =
          hn::Lt(Load(lanes.fusing_words + i), Gather(tables.unfused_words.data(), excess));
      size_class =
          hn::IfThenElse(hn::AndNot(unfused, hn::Gt(units, many)), All(kFusingRow), size_class);
    }
    const Vector kind = hn::And(before, All(packing.kind().mask));
    const Vector row = Gather(rows, hn::Add(hn::Mul(kind, All(kRowsOfKind)), size_class));
    const Vector start = hn::ShiftRight<AliasRow::kSizeBits>(row);
    const Vector size = hn::Shl(All(1), hn::And(row, All((1U << AliasRow::kSizeBits) - 1)));
    // With a mask of 0 the outcome is the first.
    static_assert(kLeftAlone == 0 && kShudders == 1);
    const Vector mask = hn::And(hn::Sub(size, All(1)), Load(lanes.hit + i));
    const Vector word = Load(lanes.words + i);
    const Vector outcome = Outcome(Gather(alias, hn::Add(start, hn::And(word, mask))), mask, word);
    Vector result = Gather(results, hn::Add(start, outcome));
    if constexpr (kMayBeLarge) {
      const Vector left = hn::ShiftRightSame(result, shift);
      const Vector kept = hn::IfThenElse(hn::Eq(left, many), units, hn::ShiftRight<1>(units));
      const auto scales = hn::And(hn::Gt(units, many), hn::Gt(left, All(1)));
      result = hn::Add(result,
                       hn::ShiftLeftSame(hn::IfThenElseZero(scales, hn::Sub(kept, left)), shift));
    }
    const auto shudders = hn::Eq(outcome, All(kShudders));
    const Vector after =
        hn::IfThenElse(hn::Gt(outcome, All(kShudders)), result,
                       hn::Or(before, hn::IfThenElseZero(shudders, All(packing.affected()))));
    Store(after, lanes.stacks + i);
    Store(hn::Or(Load(lanes.marks + i), after), lanes.marks + i);
    Append(LaneNumbers(i), hn::And(shudders, hn::FirstN(Words(), lanes.lanes - i)), shuddering,
           count);
  }
  return count;
}

size_t HitAny(const HitTables& tables, const HitLanes& lanes, uint32_t* shuddering) {
  return lanes.fusing_words != nullptr ? HitEach<true>(tables, lanes, shuddering)
                                       : HitEach<false>(tables, lanes, shuddering);
}

size_t ListWith(uint32_t bit, bool is_set, const uint32_t* words, size_t lanes, uint32_t* list) {
  size_t count = 0;
  for (size_t i = 0; i < lanes; i += hn::Lanes(Words())) {
    const auto matches = hn::Eq(hn::And(Load(words + i), All(bit)), All(is_set ? bit : 0));
    Append(LaneNumbers(i), hn::And(matches, hn::FirstN(Words(), lanes - i)), list, count);
  }
  return count;
}

size_t ListAtLeast(int least, const uint32_t* words, size_t lanes, uint32_t* list) {
  size_t count = 0;
  for (size_t i = 0; i < lanes; i += hn::Lanes(Words())) {
    const auto is_less = hn::RebindMask(
        Words(), hn::Lt(hn::BitCast(Signed(), Load(words + i)), hn::Set(Signed(), least)));
    Append(LaneNumbers(i), hn::AndNot(is_less, hn::FirstN(Words(), lanes - i)), list, count);
  }
  return count;
}

void GatherListed(const uint32_t* row, const uint32_t* list, size_t count, uint32_t* gathered) {
  for (size_t i = 0; i < count; i += hn::Lanes(Words())) {
    Store(Gather(row, hn::IfThenElseZero(hn::FirstN(Words(), count - i), Load(list + i))),
          gathered + i);
  }
}

void Seeds(Packing packing, const PackedStack* stacks, size_t lanes, PackedStack* seeds,
           uint32_t* units) {
  for (size_t i = 0; i < lanes; i += hn::Lanes(Words())) {
    const Vector stack = Load(stacks + i);
    const Vector seed = Load(seeds + i);
    Store(hn::IfThenElse(hn::TestBit(seed, All(packing.seeded())), seed, stack), seeds + i);
    Store(hn::Add(Load(units + i), hn::ShiftRightSame(stack, packing.units().shift)), units + i);
  }
}

// Whether word * one_in < 2^32, by halves, as there is no high multiply. one_in is below 2^16.
HWY_INLINE hn::Mask<Words> OneIn(Vector one_in, Vector word) {
  const Vector low = hn::Mul(hn::And(word, All(0xFFFF)), one_in);
  const Vector high = hn::Add(hn::Mul(hn::ShiftRight<16>(word), one_in), hn::ShiftRight<16>(low));
  return hn::Eq(hn::ShiftRight<16>(high), All(0));
}

template <uint32_t kSize>
struct FeedKernel {
  static size_t Run(Packing packing, const uint32_t* foods, GolemLanes golems, KindRange kinds,
                    const PackedStack* stacks, const uint32_t* words, uint32_t* consumed) {
    // The odds are the rule's own, provided that they keep this shape.
    constexpr uint32_t kWhimBase = WhimOdds(0).out_of;
    static_assert(WhimOdds(999).ways == 1 && WhimOdds(999).out_of == kWhimBase + 999);
    const LookUp<kSize> food_of(foods);
    size_t count = 0;
    for (size_t i = 0; i < golems.lanes; i += hn::Lanes(Words())) {
      const Vector stack = Load(stacks + i);
      const Vector appetite = Load(golems.appetites + i);
      const Vector food = food_of(PlaceIn(kinds, packing, stack));
      const auto to_taste = hn::Eq(food, Load(golems.tastes + i));
      const auto whim = OneIn(hn::Add(appetite, All(kWhimBase)), Load(words + i));
      const auto bites = hn::AndNot(hn::Eq(food, All(kNoFood)), hn::Xor(to_taste, whim));
      const Vector units = hn::ShiftRightSame(stack, packing.units().shift);
      const Vector eaten = hn::IfThenElseZero(bites, hn::Min(units, appetite));
      Store(hn::Sub(appetite, eaten), golems.appetites + i);
      Append(Load(golems.names + i),
             hn::AndNot(hn::Eq(eaten, All(0)), hn::FirstN(Words(), golems.lanes - i)), consumed,
             count);
    }
    return count;
  }
};

size_t Feed(const OutcomeTables& tables, const GolemLanes& golems, KindRange kinds,
            const PackedStack* stacks, const uint32_t* words, uint32_t* consumed) {
  return ForTableOf<FeedKernel>(kinds.high - kinds.low, tables.packing, &tables.foods[kinds.low],
                                golems, kinds, stacks, words, consumed);
}

template <uint32_t kSize>
struct SumKernel {
  static void Run(Packing packing, const uint32_t* flags, KindRange kinds,
                  const PackedStack* stacks, size_t lanes, std::span<const FlaggedSum> sums) {
    const LookUp<kSize> flags_of(flags);
    for (size_t i = 0; i < lanes; i += hn::Lanes(Words())) {
      const Vector stack = Load(stacks + i);
      const Vector flagged = flags_of(PlaceIn(kinds, packing, stack));
      const Vector units = hn::ShiftRightSame(stack, packing.units().shift);
      for (const FlaggedSum& sum : sums) {
        const Vector term = hn::Min(units, All(sum.of_units ? UINT32_MAX : 1));
        Store(hn::Add(Load(sum.sums + i),
                      hn::IfThenElseZero(hn::TestBit(flagged, All(sum.flag)), term)),
              sum.sums + i);
      }
    }
  }
};

void Sum(Packing packing, const uint32_t* flags, KindRange kinds, const PackedStack* stacks,
         size_t lanes, std::span<const FlaggedSum> sums) {
  ForTableOf<SumKernel>(kinds.high - kinds.low, packing, flags + kinds.low, kinds, stacks, lanes,
                        sums);
}

}  // namespace polyrules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace polyrules {

HWY_EXPORT(Outcomes);
HWY_EXPORT(DrawEach);
HWY_EXPORT(HitAny);
HWY_EXPORT(ListWith);
HWY_EXPORT(ListAtLeast);
HWY_EXPORT(GatherListed);
HWY_EXPORT(Seeds);
HWY_EXPORT(Feed);
HWY_EXPORT(Sum);

void DrawOutcomes(const uint32_t* alias, uint32_t size, const uint32_t* words, size_t lanes,
                  uint32_t* outcomes) {
  HWY_DYNAMIC_DISPATCH(Outcomes)(alias, size, words, lanes, outcomes);
}

void DrawStacks(const HitTables& tables, AliasRow row, const uint32_t* words, size_t lanes,
                PackedStack* stacks, uint32_t* marks) {
  HWY_DYNAMIC_DISPATCH(DrawEach)(tables, row, words, lanes, stacks, marks);
}

size_t HitAnyStacks(const HitTables& tables, const HitLanes& lanes, uint32_t* shuddering) {
  return HWY_DYNAMIC_DISPATCH(HitAny)(tables, lanes, shuddering);
}

size_t ListLanesWith(uint32_t bit, bool is_set, const uint32_t* words, size_t lanes,
                     uint32_t* list) {
  return HWY_DYNAMIC_DISPATCH(ListWith)(bit, is_set, words, lanes, list);
}

size_t ListLanesAtLeast(int least, const uint32_t* words, size_t lanes, uint32_t* list) {
  return HWY_DYNAMIC_DISPATCH(ListAtLeast)(least, words, lanes, list);
}

void GatherLanes(const uint32_t* row, const uint32_t* list, size_t count, uint32_t* gathered) {
  HWY_DYNAMIC_DISPATCH(GatherListed)(row, list, count, gathered);
}

void FindSeeds(Packing packing, const PackedStack* stacks, size_t lanes, PackedStack* seeds,
               uint32_t* units) {
  HWY_DYNAMIC_DISPATCH(Seeds)(packing, stacks, lanes, seeds, units);
}

size_t FeedGolems(const OutcomeTables& tables, const GolemLanes& golems, KindRange kinds,
                  const PackedStack* stacks, const uint32_t* words, uint32_t* consumed) {
  return HWY_DYNAMIC_DISPATCH(Feed)(tables, golems, kinds, stacks, words, consumed);
}

void AddToSums(Packing packing, const uint32_t* flags, KindRange kinds, const PackedStack* stacks,
               size_t lanes, std::span<const FlaggedSum> sums) {
  HWY_DYNAMIC_DISPATCH(Sum)(packing, flags, kinds, stacks, lanes, sums);
}

}  // namespace polyrules
#endif
