#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/chance/lottery.h"
#include "core/state/world.h"
// What the player doesn't know about a scenario's start. The start holds one possibility for each,
// and every trial draws its own.

namespace polyrules {

// Where a stack is at the start.
struct Place {
  enum class List : uint8_t { kPile, kPack, kMonsterItems, kContents };
  List list{};
  uint32_t pile = 0;  // In World::piles.
  uint32_t index = 0;

  bool operator==(const Place&) const = default;
};

// One type that isn't known. Stacks with the same look share one of these.
struct UnknownType {
  struct Stack {
    Place place;
    std::vector<Item> candidates;  // The whole stack, as each of the types.
  };
  Lottery weights;  // Of indexes into each stack's candidates.
  std::vector<Stack> stacks;
};

struct UnknownBlessing {
  Place place;
  Lottery weights;  // Of Buc.
};

// All are independent of one another.
struct Unknowns {
  std::vector<UnknownType> types;
  std::vector<UnknownBlessing> blessings;
  std::optional<Range> luck;  // Each value is equally likely.

  bool empty() const { return types.empty() && blessings.empty() && !luck; }
};

}  // namespace polyrules
