#pragma once

#include <vector>

#include "core/analysis/advice/foe.h"
#include "core/analysis/odds/distribution.h"

namespace polyrules {

// How the hero's present body fights, by its first round against a foe.
struct MeleeRating {
  double damage_per_round = 0;  // A kill is worth the hit points that were left, and no more.
  double rounds_per_turn = 0;
  double death = 0;  // The chance that the round kills the hero, or starts that.
  // The chance of each amount, up to the foe's hit points, in a round that the hero survives.
  std::vector<double> damage;

  double damage_per_turn() const { return damage_per_round * rounds_per_turn; }
};

// Meaningless once the budget is spent.
MeleeRating RateMelee(World world, const Foe& foe, BudgetedEnumerator& enumerator);

}  // namespace polyrules
