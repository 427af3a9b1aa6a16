#pragma once

#include <vector>

#include "core/analysis/odds/distribution.h"
#include "core/state/world.h"

namespace polyrules {

// The chance of each amount of damage that one move of an unarmed monster's melee deals the hero.
// Meaningless once the budget is spent.
std::vector<double> DamageOfMove(const Monster& monster, const World& world,
                                 BudgetedEnumerator& enumerator);

}  // namespace polyrules
