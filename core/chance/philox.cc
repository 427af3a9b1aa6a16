#include "core/chance/philox.h"

// Highway compiles this file once for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/chance/philox.cc"
#include "hwy/foreach_target.h"  // Must come before highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace polyrules::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Counter = std::array<uint32_t, 4>;

// Sizeless vectors can't be members or array elements. Those of SVE_256 and SVE2_128 are sizeless
// too, although their width is known and so HWY_HAVE_SCALABLE is 0.
#if HWY_HAVE_SCALABLE || (HWY_TARGET & (HWY_SVE_256 | HWY_SVE2_128 | HWY_SCALAR | HWY_EMU128))

// Word `kVarying` of the counter comes from `varying`.
template <size_t kVarying>
void Generate(uint64_t seed, Counter counter, const uint32_t* varying, size_t count,
              uint32_t* words, size_t stride) {
  for (size_t i = 0; i < count; ++i) {
    counter[kVarying] = varying[i];
    const auto block = Philox(seed, counter);
    for (size_t w = 0; w < kWordsPerBlock; ++w) words[w * stride + i] = block[w];
  }
}

#else

// Each word sits in the low half of a 64-bit lane, where one multiplication gives both halves of
// its product. What gathers in the high halves is never read.
using Wide = hn::ScalableTag<uint64_t>;
using Narrow = hn::Repartition<uint32_t, Wide>;

// Not a struct: g++ would compile its implicit constructor for the baseline, where NEON's can't be
// inlined.
using Chain = hn::Vec<Wide>[kWordsPerBlock];

HWY_INLINE void Round(Chain& chain, hn::Vec<Wide> key0, hn::Vec<Wide> key1) {
  const Narrow narrow;
  const auto product0 =
      hn::MulEven(hn::BitCast(narrow, chain[0]), hn::Set(narrow, kPhiloxMultipliers[0]));
  const auto product1 =
      hn::MulEven(hn::BitCast(narrow, chain[2]), hn::Set(narrow, kPhiloxMultipliers[1]));
  chain[0] = hn::Xor3(chain[1], key0, hn::ShiftRight<32>(product1));
  chain[2] = hn::Xor3(chain[3], key1, hn::ShiftRight<32>(product0));
  chain[1] = product1;
  chain[3] = product0;
}

template <size_t kVarying>
HWY_INLINE void Start(Chain& chain, const Counter& counter, hn::Vec<Wide> varying) {
#pragma GCC unroll 4
  for (size_t w = 0; w < kWordsPerBlock; ++w)
    chain[w] = w == kVarying ? varying : hn::Set(Wide(), counter[w]);
}

HWY_INLINE void StorePair(hn::Vec<Wide> even, hn::Vec<Wide> odd, uint32_t* words) {
  const Narrow narrow;
  hn::StoreU(hn::OddEven(hn::BitCast(narrow, hn::ShiftLeft<32>(odd)), hn::BitCast(narrow, even)),
             narrow, words);
}

// Word `kVarying` of the counter comes from `varying`. Its even and odd entries make two chains,
// and `kVectors` such pairs run side by side to hide the multiplier's latency.
template <size_t kVarying, size_t kVectors = (kVarying == 0 && HWY_TARGET <= HWY_AVX3) ? 2 : 1>
HWY_INLINE void Generate(uint64_t seed, const Counter& counter, const uint32_t* varying,
                         size_t count, uint32_t* HWY_RESTRICT words, size_t stride) {
  const Wide wide;
  const Narrow narrow;
  constexpr size_t kLanes = hn::MaxLanes(Narrow());
  hn::Vec<Wide> keys[kPhiloxRounds][2];
#pragma GCC unroll 7
  for (uint32_t round = 0; round < kPhiloxRounds; ++round) {
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; ++half) {
      keys[round][half] =
          hn::BitCast(wide, hn::Set(narrow, static_cast<uint32_t>(seed >> (32 * half)) +
                                                round * kPhiloxKeySteps[half]));
    }
  }
  for (size_t i = 0; i < count; i += kVectors * kLanes) {
    Chain even[kVectors];
    Chain odd[kVectors];
#pragma GCC unroll 2
    for (size_t v = 0; v < kVectors; ++v) {
      const auto entries = hn::BitCast(wide, hn::LoadU(narrow, varying + i + v * kLanes));
      Start<kVarying>(even[v], counter, entries);
      Start<kVarying>(odd[v], counter, hn::ShiftRight<32>(entries));
    }
#pragma GCC unroll 7
    for (const auto& key : keys) {
#pragma GCC unroll 2
      for (size_t v = 0; v < kVectors; ++v) {
        Round(even[v], key[0], key[1]);
        Round(odd[v], key[0], key[1]);
      }
    }
#pragma GCC unroll 2
    for (size_t v = 0; v < kVectors; ++v) {
      uint32_t* const out = words + i + v * kLanes;
      StorePair(even[v][0], odd[v][0], out);
      StorePair(even[v][1], odd[v][1], out + stride);
      StorePair(even[v][2], odd[v][2], out + 2 * stride);
      StorePair(even[v][3], odd[v][3], out + 3 * stride);
    }
  }
}

#endif

void VaryBlock(uint64_t seed, uint64_t trial, uint32_t first_block, uint32_t stream,
               std::span<uint32_t> words) {
  const hn::CappedTag<uint32_t, kRefillBlocks> tag;
  const Counter counter = {static_cast<uint32_t>(trial), static_cast<uint32_t>(trial >> 32), 0,
                           stream};
  for (size_t done = 0; done < words.size(); done += kRefillWords, first_block += kRefillBlocks) {
    std::array<uint32_t, kRefillBlocks> blocks;
    for (uint32_t i = 0; i < kRefillBlocks; i += hn::Lanes(tag)) {
      hn::StoreU(hn::Add(hn::Iota(tag, 0), hn::Set(tag, first_block + i)), tag, &blocks[i]);
    }
    Generate<2>(seed, counter, blocks.data(), kRefillBlocks, &words[done], kRefillBlocks);
  }
}

void VaryTrial(const BlockOfTrials& which, const uint32_t* low_halves, size_t count,
               uint32_t* words, size_t stride) {
  Generate<0>(which.seed, {0, which.high_half, which.block, which.stream}, low_halves, count, words,
              stride);
}

}  // namespace polyrules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace polyrules {

HWY_EXPORT(VaryBlock);
HWY_EXPORT(VaryTrial);

std::array<uint32_t, kWordsPerBlock> Philox(uint64_t seed, std::array<uint32_t, 4> counter) {
  auto key0 = static_cast<uint32_t>(seed);
  auto key1 = static_cast<uint32_t>(seed >> 32);
  for (int round = 0; round < kPhiloxRounds; ++round) {
    const uint64_t product0 = uint64_t{counter[0]} * kPhiloxMultipliers[0];
    const uint64_t product1 = uint64_t{counter[2]} * kPhiloxMultipliers[1];
    counter = {
        static_cast<uint32_t>(product1 >> 32) ^ counter[1] ^ key0, static_cast<uint32_t>(product1),
        static_cast<uint32_t>(product0 >> 32) ^ counter[3] ^ key1, static_cast<uint32_t>(product0)};
    key0 += kPhiloxKeySteps[0];
    key1 += kPhiloxKeySteps[1];
  }
  return counter;
}

void WordsOfTrial(uint64_t seed, uint64_t trial, uint32_t first_block, uint32_t stream,
                  std::span<uint32_t> words) {
  HWY_DYNAMIC_DISPATCH(VaryBlock)(seed, trial, first_block, stream, words);
}

void WordsOfTrials(const BlockOfTrials& which, const uint32_t* low_halves, size_t count,
                   uint32_t* words, size_t stride) {
  HWY_DYNAMIC_DISPATCH(VaryTrial)(which, low_halves, count, words, stride);
}

}  // namespace polyrules
#endif
