#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/chance/distinct_draw.h"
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

  auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

template <typename AnyWorld>
auto& At(Place place, AnyWorld& world) {
  switch (place.list) {
    case Place::List::kPile: return world.piles[place.pile].items[place.index];
    case Place::List::kPack: return world.hero.pack[place.index];
    case Place::List::kMonsterItems: return world.monster_items[place.index];
    default: return world.contents[place.index];
  }
}

// One thing that a stack may be.
struct Possibility {
  Item item;
  double chance = 1;
};

// One type that isn't known. Stacks with the same look share one of these.
struct UnknownType {
  struct Stack {
    Place place;
    std::vector<Item> candidates;  // The whole stack, as each of the types.
  };
  Lottery weights;  // Of indexes into each stack's candidates.
  std::vector<Stack> stacks;
  // If other looks must be other types, the draw that they share and this one's place in it. They
  // lie side by side in Unknowns::types, in that order.
  std::shared_ptr<const DistinctDraw> shuffle;
  size_t draw = 0;

  // What the other looks do to a candidate's share of `weights`.
  double Correction(int candidate) const {
    return shuffle ? shuffle->Correction(draw, candidate) : 1;
  }

  // What one of the stacks may be, whatever the other looks are.
  std::vector<Possibility> PossibilitiesOf(const Stack& stack) const {
    std::vector<int> tickets(stack.candidates.size());
    for (const uint16_t ticket : weights.tickets()) ++tickets[ticket];
    std::vector<Possibility> possibilities;
    for (int i = 0; i < std::ssize(tickets); ++i) {
      const double chance =
          tickets[i] * Correction(i) / static_cast<double>(weights.tickets().size());
      if (chance > 0) possibilities.push_back({stack.candidates[i], chance});
    }
    return possibilities;
  }
};

struct UnknownBlessing {
  Place place;
  Lottery weights;  // Of Buc.
};

// All are independent of one another, but for the types that share a shuffle.
struct Unknowns {
  std::vector<UnknownType> types;
  std::vector<UnknownBlessing> blessings;
  std::optional<Range> luck;  // Each value is equally likely.

  bool empty() const { return types.empty() && blessings.empty() && !luck; }

  struct Found {
    const UnknownType* type = nullptr;
    const UnknownType::Stack* stack = nullptr;
  };
  // Both are null if the item's type is known.
  Found Find(const Item& item, const World& start) const {
    for (const UnknownType& type : types) {
      for (const UnknownType::Stack& stack : type.stacks) {
        if (At(stack.place, start).id == item.id) return {&type, &stack};
      }
    }
    return {};
  }
};

}  // namespace polyrules
