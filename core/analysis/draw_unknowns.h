#pragma once

#include "core/chance/dice.h"
#include "core/state/unknowns.h"

namespace polyrules {

// Makes each of the look's stacks that one of its candidates.
void TakeCandidate(const UnknownType& unknown, int candidate, World& world);

// Samples everything that isn't known, into a world that is still as it started.
void DrawUnknowns(const Unknowns& unknowns, World& world, Dice& dice);

// What isn't known about one stack of a pile, and bears on no other.
struct OwnUnknowns {
  const UnknownType* type = nullptr;
  const UnknownBlessing* blessing = nullptr;

  bool empty() const { return type == nullptr && blessing == nullptr; }
};

// Draws them for an enumeration, and returns what the path's probability is to be multiplied by.
[[nodiscard]] double EnumerateUnknowns(OwnUnknowns unknowns, Item& item, Dice& dice);

// Divides the unknowns that a zap can feel into those of single stacks of the piles, and those
// that several stacks share, such as a look or the hero's Luck. Pointers are into `unknowns`.
struct DividedUnknowns {
  DividedUnknowns(const Unknowns& unknowns, const World& start);

  std::vector<std::vector<OwnUnknowns>> own;  // By pile and stack.
  Unknowns shared;
  // Something worn is among them, since its powers bear on what rises for a genocided golem.
  bool bear_on_risers = false;
};

}  // namespace polyrules
