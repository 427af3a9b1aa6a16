#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/chance/philox.h"
#include "hwy/aligned_allocator.h"

namespace polyrules {

inline constexpr size_t kLaneMultiple = 2 * kPhiloxWidth;

// Rows of one word for each lane, which start as zeros. Kernels may use lanes past those that are
// wanted, up to the next multiple of kLaneMultiple, so those must always hold something harmless.
class LaneRows {
 public:
  // The odd cache line keeps the rows of one lane from competing for one set of the cache.
  LaneRows(size_t rows, size_t lanes)
      : stride_(lanes + 16),
        words_(hwy::AllocateAligned<uint32_t>(std::max<size_t>(rows, 1) * stride_, Allocate, Free,
                                              nullptr)) {
    std::fill_n(words_.get(), rows * stride_, 0);
  }

  uint32_t* operator[](size_t row) { return words_.get() + row * stride_; }
  const uint32_t* operator[](size_t row) const { return words_.get() + row * stride_; }
  size_t stride() const { return stride_; }

 private:
  // Not Highway's malloc, since a server meters operator new.
  static void* Allocate(void* /*opaque*/, size_t bytes) { return operator new(bytes); }
  static void Free(void* /*opaque*/, void* memory) { operator delete(memory); }

  size_t stride_;
  hwy::AlignedFreeUniquePtr<uint32_t[]> words_;
};

// What a stream of random words is for. With the pile and the zap, it makes the stream's number.
enum class Purpose : uint8_t { kRange, kVariables, kStart, kHit, kShudder, kGolem, kSpill };

constexpr uint32_t StreamFor(Purpose purpose, int distance, size_t zap) {
  // Stream 0 is the scalar engine's.
  return 1 + static_cast<uint32_t>(purpose) + 8 * (distance + 16 * zap);
}

// The random words of some trials, a row at a time. Word n of a trial's stream is the same
// whichever lane the trial has, and whichever other trials are present.
class WordRows {
 public:
  WordRows(uint64_t seed, size_t lanes) : rows_(kWordsPerBlock, lanes) { which_.seed = seed; }

  void SetHighHalf(uint32_t high_half) { which_.high_half = high_half; }

  // `trials` are the low halves of the lanes' trial numbers.
  void Start(uint32_t stream, const uint32_t* trials, size_t lanes) {
    which_.stream = stream;
    trials_ = trials;
    lanes_ = lanes;
    next_ = 0;
  }

  const uint32_t* Next() {
    if (next_ % kWordsPerBlock == 0) {
      which_.block = next_ / kWordsPerBlock;
      WordsOfTrials(which_, trials_, lanes_, rows_[0], rows_.stride());
    }
    return rows_[next_++ % kWordsPerBlock];
  }

  // Goes on from a word that is a multiple of kWordsPerBlock.
  void SkipTo(uint32_t word) { next_ = word; }

  uint64_t seed() const { return which_.seed; }
  uint64_t Trial(uint32_t low_half) const { return uint64_t{which_.high_half} << 32 | low_half; }

 private:
  BlockOfTrials which_;
  LaneRows rows_;
  const uint32_t* trials_ = nullptr;
  size_t lanes_ = 0;
  uint32_t next_ = 0;
};

}  // namespace polyrules
