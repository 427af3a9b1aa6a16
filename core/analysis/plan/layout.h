// What a policy sees, and what it decides.

#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "core/analysis/plan/kinds.h"
#include "core/rules/item/beam.h"

namespace polyrules::plan {

// The squares that a beam can reach if it affects every pile before them.
inline constexpr int kSquares = (kBeamRange.high + kAffectedPileCost) / (1 + kAffectedPileCost);

// The chance that it does, from the nearest square on.
inline constexpr std::array<double, kSquares> kReach = [] {
  std::array<double, kSquares> reach{};
  for (int square = 0; square < kSquares; ++square) {
    for (int range = kBeamRange.low; range <= kBeamRange.high; ++range) {
      if (!Reaches(Direction::kLine, range - square * kAffectedPileCost, square + 1)) continue;
      reach[square] += 1.0 / (kBeamRange.high - kBeamRange.low + 1);
    }
  }
  return reach;
}();

// The squares that every beam reaches.
inline constexpr int kSureSquares = (kBeamRange.low + kAffectedPileCost) / (1 + kAffectedPileCost);

// A choice must beat a plainer one by this factor, which is more than rounding.
inline constexpr double kMargin = 1 + 1e-12;

struct Stack {
  Kind kind;
  Material material{};
  // Stacks with the same one would merge on a square. It is 0 for what doesn't stack.
  uint64_t merge_key = 0;

  auto operator<=>(const Stack&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Stack& stack) {
    return Hash::combine(std::move(hash), stack.kind, stack.material, stack.merge_key);
  }
};

struct Portion {
  uint32_t stack = 0;  // Its index.
  int32_t units = 0;
  int square = 0;  // From 0, which is next to the hero.
};

// The squares in use adjoin, and each one's portions come top first. An empty layout means stop.
using Layout = std::vector<Portion>;

using Policy = std::function<Layout(std::span<const Stack> stacks, int charges)>;

}  // namespace polyrules::plan
