// What a policy sees, and what it decides.

#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/plan/kinds.h"
#include "core/rules/item/beam.h"

namespace polyrules::plan {

// The squares that a beam can reach if it affects every pile before them.
inline constexpr int kSquares = (kBeamRange.high + kAffectedPileCost) / (1 + kAffectedPileCost);

// The chance that the beam reaches a square, counted from 0, after it has affected so many piles.
constexpr double ChanceToReach(int square, int piles_before) {
  int ranges = 0;
  for (int range = kBeamRange.low; range <= kBeamRange.high; ++range) {
    if (Reaches(Direction::kLine, range - piles_before * kAffectedPileCost, square + 1)) ++ranges;
  }
  return ranges / (kBeamRange.high - kBeamRange.low + 1.0);
}

// Likewise with a pile on every square, from the nearest on.
inline constexpr std::array<double, kSquares> kReach = [] {
  std::array<double, kSquares> reach{};
  for (int square = 0; square < kSquares; ++square) reach[square] = ChanceToReach(square, square);
  return reach;
}();

// The squares that every beam reaches.
inline constexpr int kSureSquares = (kBeamRange.low + kAffectedPileCost) / (1 + kAffectedPileCost);

// A choice must beat a plainer one by this factor, which is more than rounding.
inline constexpr double kMargin = 1 + 1e-12;

// No portion is larger. Past this size, shuddering and fusing only get worse.
inline constexpr int kLargestPortion = 50;

// A stack, as the player sees it.
struct Stack {
  // Of a stack whose type is unknown, though its look doesn't tie it to any other.
  static constexpr uint32_t kOwnLook = UINT32_MAX;

  Kind kind;
  Material material{};
  uint32_t look = 0;  // 0 if its type is known. Otherwise stacks with the same one are of one type.

  auto operator<=>(const Stack&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Stack& stack) {
    return Hash::combine(std::move(hash), stack.kind, stack.material);
  }
};

struct Portion {
  uint32_t stack = 0;  // Its index.
  int32_t units = 0;
  int square = 0;  // From 0, which is next to the hero.
};

// Each square's portions come top first. Alike ones are named apart, so they don't merge.
using Layout = std::vector<Portion>;

inline constexpr int kAllIdentified = INT32_MAX;

// What the player has left to spend.
struct Supplies {
  int charges = 0;  // The most that there may be.
  int potions = 0;  // Of polymorph.
  int identifications = kAllIdentified;
};

// A dip into a potion of polymorph, or else a zap along squares that adjoin.
struct Move {
  std::optional<Portion> dip;
  Layout layout;

  bool IsStop() const { return !dip && layout.empty(); }
};

// What a fight with the golem of each material costs.
using GolemPrices = std::array<double, kMaterialNames.size()>;

}  // namespace polyrules::plan
