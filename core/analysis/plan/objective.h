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

  auto operator<=>(const Holding&) const = default;
};

// The fewest charges with which an item of the type does its job, or 0 if it needs none.
int ChargesToBeUsable(const Ruleset& ruleset, ObjectId type);

using UnitsByWant = std::vector<int64_t>;

struct Objective {
  // A unit counts for the first that it matches.
  std::vector<Want> wants;
  // Potions, each of which fixes one hazy stack at the end. Nothing means enough.
  std::optional<int> restore_ability;
  // Otherwise a stack is laid whole or not at all, and none may be larger than a portion.
  bool splits_stacks = true;
  // Otherwise only the type counts, as in a learning task: an empty wand meets a want, and a
  // treasure is fodder like any other.
  bool is_a_players = true;

  // Whether the want may be met by what an item of the class can become.
  static bool Concerns(const Ruleset& ruleset, const Want& want, ObjectClass object_class);
  // Whether some want may be met by what the item can become.
  bool HasUseFor(const Ruleset& ruleset, const Item& item) const;
  Claim ClaimOf(const Ruleset& ruleset, const Item& item) const;
  // The hazy holdings that the potions go to, the greatest gain first.
  std::vector<size_t> ToFix(std::span<const Holding> holdings) const;
  // The units that count, once the potions have gone to the stacks that gain most.
  UnitsByWant Count(std::span<const Holding> holdings) const;
  double ValueOf(const UnitsByWant& units) const;
  // The greatest value of a unit, by which fights and treasures are priced.
  double Dearest() const;
};

}  // namespace polyrules::plan
