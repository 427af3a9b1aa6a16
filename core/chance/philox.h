#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
// Philox4x32-7 (Salmon, Moraes, Dror and Shaw, 2011): four random words as a pure function of a
// key and a counter. Seven rounds are the fewest that its authors found to pass BigCrush. Here the
// key is the seed, and the counter is (trial's low half, trial's high half, block, stream), so no
// trial depends on another or on who computes it.

namespace polyrules {

inline constexpr size_t kWordsPerBlock = 4;
// The vector code works in multiples of this many counters.
inline constexpr size_t kPhiloxWidth = 32;

inline constexpr int kPhiloxRounds = 7;
inline constexpr std::array<uint32_t, 2> kPhiloxMultipliers = {0xD2511F53, 0xCD9E8D57};
inline constexpr std::array<uint32_t, 2> kPhiloxKeySteps = {0x9E3779B9, 0xBB67AE85};

// The plain definition, to which tests hold the vector code.
std::array<uint32_t, kWordsPerBlock> Philox(uint64_t seed, std::array<uint32_t, 4> counter);

inline constexpr size_t kRefillBlocks = 16;
inline constexpr size_t kRefillWords = kRefillBlocks * kWordsPerBlock;

// Successive blocks of one trial, kRefillBlocks at a time. Word w of the b-th goes to
// `words[w * kRefillBlocks + b]`, and so on for each further kRefillWords of `words`.
void WordsOfTrial(uint64_t seed, uint64_t trial, uint32_t first_block, uint32_t stream,
                  std::span<uint32_t> words);

// One block of each of several trials that share their high half.
struct BlockOfTrials {
  uint64_t seed = 0;
  uint32_t high_half = 0;
  uint32_t block = 0;
  uint32_t stream = 0;
};

// Word w of the i-th trial goes to `words[w * stride + i]`. Both arrays are used up to `count`
// rounded up to kPhiloxWidth.
void WordsOfTrials(const BlockOfTrials& which, const uint32_t* low_halves, size_t count,
                   uint32_t* words, size_t stride);

}  // namespace polyrules
