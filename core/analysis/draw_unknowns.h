#pragma once

#include "core/chance/dice.h"
#include "core/state/unknowns.h"

namespace polyrules {

Item& At(Place place, World& world);

// Draws everything that isn't known, into a world that is still as it started.
void DrawUnknowns(const Unknowns& unknowns, World& world, Dice& dice);

// What isn't known about one stack of a pile, and bears on no other.
struct OwnUnknowns {
  const UnknownType* type = nullptr;
  const UnknownBlessing* blessing = nullptr;

  bool empty() const { return type == nullptr && blessing == nullptr; }
};

void DrawUnknowns(OwnUnknowns unknowns, Item& item, Dice& dice);

// Divides the unknowns that a zap can feel into those of single stacks of the piles, and those
// that several stacks share, such as a look or the hero's Luck. Pointers are into `unknowns`.
struct DividedUnknowns {
  DividedUnknowns(const Unknowns& unknowns, const World& start);

  std::vector<std::vector<OwnUnknowns>> own;  // By pile and stack.
  Unknowns shared;
};

}  // namespace polyrules
