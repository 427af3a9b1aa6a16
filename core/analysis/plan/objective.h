// What a player wants, and what an inventory is worth by that measure.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/goal.h"
#include "core/state/item.h"

namespace polyrules::plan {

inline constexpr int32_t kNoCap = INT32_MAX;
inline constexpr int kUnwanted = -1;

struct Want {
  WantedItems items;  // Its units aren't read.
  double value = 1;   // Of a unit.
  int32_t cap = kNoCap;
};

// The want that a stack counts for.
struct Claim {
  int want = kUnwanted;      // As it is now.
  int fallback = kUnwanted;  // If no potion fixes it. It differs only for a hazy stack.

  bool NeedsFixing() const { return want != fallback; }
  bool IsEmpty() const { return want == kUnwanted && fallback == kUnwanted; }
  auto operator<=>(const Claim&) const = default;
};

struct Holding {
  Claim claim;
  int64_t units = 0;

  bool operator==(const Holding&) const = default;
};

using UnitsByWant = std::vector<int64_t>;

struct Objective {
  // A unit counts for the first that it matches.
  std::vector<Want> wants;
  // Potions, each of which fixes one hazy stack at the end. Nothing means enough.
  std::optional<int> restore_ability;
  // Otherwise a stack is laid whole or not at all, and none may be larger than a portion.
  bool splits_stacks = true;

  Claim ClaimOf(const Ruleset& ruleset, const Item& item) const;
  // The units that count, once the potions have gone to the stacks that gain most.
  UnitsByWant Count(std::span<const Holding> holdings) const;
  double ValueOf(const UnitsByWant& units) const;
};

}  // namespace polyrules::plan
