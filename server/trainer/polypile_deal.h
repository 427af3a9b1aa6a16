#pragma once

#include "core/catalog/ruleset.h"
#include "core/chance/dice.h"
#include "polyrules/v1/plan.pb.h"

namespace polyrules::trainer {

inline constexpr char kWandLetter[] = "z";

// A random identified pack, with charges and wants. It has good fodder, poor fodder, and often a
// treasure that looks like fodder. Not every want need be attainable.
v1::PlanRequest RandomPolypile(const Ruleset& ruleset, Dice& dice);

}  // namespace polyrules::trainer
