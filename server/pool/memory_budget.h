#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace polyrules::pool {

// The working memory of calls, as shares. A quarter is kept for small ones, so that a light call
// never waits for heavy ones. It is for one thread at a time.
class MemoryBudget {
 public:
  enum Lane : uint8_t { kSmall, kLarge };
  using ByLane = std::array<uint64_t, 2>;

  explicit MemoryBudget(uint64_t bytes)
      : largest_small_(std::min(kLargestSmall, bytes / 16)),
        capacity_{bytes / 4, bytes - bytes / 4} {}

  Lane LaneOf(uint64_t share) const { return share > largest_small_ ? kLarge : kSmall; }
  uint64_t largest() const { return capacity_[kLarge]; }

  // With room to grow. It covers `peak` unless that is past largest().
  uint64_t ShareFor(uint64_t peak) const {
    return std::min(2 * peak, LaneOf(peak) == kSmall ? largest_small_ : largest());
  }
  // For a call that has outgrown the small shares, and whose end isn't known.
  uint64_t ClaimFor(uint64_t peak) const {
    return std::max(ShareFor(peak), std::min(kUsualClaim, largest()));
  }

  uint64_t used() const { return used_[kSmall] + used_[kLarge]; }
  uint64_t left(Lane lane) const {
    return capacity_[lane] - std::min(used_[lane], capacity_[lane]);
  }
  void Change(uint64_t from, uint64_t to) {
    used_[LaneOf(from)] -= from;
    used_[LaneOf(to)] += to;
  }

 private:
  static constexpr uint64_t kLargestSmall = uint64_t{8} << 20;
  // The default limits on odds steps and on events hold a call to about 160 MiB.
  static constexpr uint64_t kUsualClaim = uint64_t{192} << 20;

  uint64_t largest_small_;
  ByLane capacity_;
  ByLane used_{};
};

}  // namespace polyrules::pool
