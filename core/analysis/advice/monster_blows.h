#pragma once

// What an unarmed monster's melee does to the hero, as exact odds and as play. A blow deals its
// dice and has no other effect. Spells, gazes, breath and spit are left out.

#include <vector>

#include "core/analysis/odds/distribution.h"
#include "core/state/world.h"

namespace polyrules {

// The chance of each amount of damage that the blows of one move deal the hero. Meaningless once
// the budget is spent.
std::vector<double> DamageOfMove(const Monster& monster, const World& world,
                                 BudgetedEnumerator& enumerator);
// The mean of that times its moves a turn, or the mean of its one explosion.
double MeanDamageOfTurn(const Monster& monster, const World& world, BudgetedEnumerator& enumerator);

// Whether it has a blow or an explosion with dice.
bool AttacksInMelee(const Species& species);

// One move of a living monster beside a living hero: its blows, or the explosion that ends it.
void AttackHero(MonsterIndex index, Play& play);

// What one of the hero's attacks brings on itself: acid, fire, cold, shock or paralysis.
// Petrifying is a part of `strike`.
void MakePassiveAttack(const Monster& monster, bool was_hit, Play& play);

}  // namespace polyrules
