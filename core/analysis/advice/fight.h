#pragma once

#include "core/analysis/odds/distribution.h"
#include "core/state/world.h"

namespace polyrules {

struct FightRating {
  double death = 0;    // The chance, even if an amulet would undo it.
  double hp_lost = 0;  // The mean, in which a death counts as all of them.
  double turns = 0;    // The mean, until either falls.
};

// A melee to the end between the hero as it is now and a fresh monster of the species, which has
// its mean hit points and strikes first on a tie. Each of the hero's rounds is like the first. A
// fight that the hero hasn't won in 300 turns counts as a death.
//
// The monster's blows deal their dice, unless the hero resists the element. Left out are their
// other effects, its weapons, spells, gazes and passive attacks other than petrifying, and its
// breath, which is used only at a distance. The hero doesn't heal, flee or use items. A form's hit
// points add to the natural body's, unless the hero is unchanging, and all is fought as the form.
//
// It leaves the enumerator wanting no details, and is meaningless once the budget is spent.
FightRating RateFight(const World& world, SpeciesId species, BudgetedEnumerator& enumerator);

}  // namespace polyrules
