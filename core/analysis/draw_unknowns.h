#pragma once

#include "core/chance/dice.h"
#include "core/state/unknowns.h"

namespace polyrules {

// Samples everything that isn't known, into a world that is still as it started.
void DrawUnknowns(const Unknowns& unknowns, World& world, Dice& dice);

// The same for an enumeration, which may leave out looks that it can't feel. It draws each look by
// itself, and returns what the path's probability is to be multiplied by: 0 if two are one type.
[[nodiscard]] double EnumerateUnknowns(const Unknowns& unknowns, World& world, Dice& dice);
// What that costs, beyond its rolls.
int64_t StepsToEnumerate(const Unknowns& unknowns);

// What isn't known about one stack of a pile, and bears on no other.
struct OwnUnknowns {
  const UnknownType* type = nullptr;
  const UnknownBlessing* blessing = nullptr;

  bool empty() const { return type == nullptr && blessing == nullptr; }
};

[[nodiscard]] double EnumerateUnknowns(OwnUnknowns unknowns, Item& item, Dice& dice);

// Divides the unknowns that a zap can feel into those of single stacks of the piles, and those
// that several stacks share, such as a look or the hero's Luck. Pointers are into `unknowns`.
struct DividedUnknowns {
  DividedUnknowns(const Unknowns& unknowns, const World& start);

  std::vector<std::vector<OwnUnknowns>> own;  // By pile and stack.
  Unknowns shared;
};

}  // namespace polyrules
