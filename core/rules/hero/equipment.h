#pragma once

#include "core/rules/body.h"
#include "core/rules/play.h"
// What a form does to the things that the hero has on.

namespace polyrules {

// Whether a curse would hold this item in the hand that wields it.
bool IsWelded(const Ruleset& ruleset, const Item& weapon);
// Coins apart.
bool IsOfGold(const Ruleset& ruleset, const Item& item);

// Whether a curse keeps it from being dropped, wherever it is in the pack.
bool SticksToHero(const Ruleset& ruleset, const Item& item);

// What taking a form of `species` does to an item that the hero has on: kWorn if it stays.
Fate FateInForm(const World& world, SpeciesId species, const Item& item);

// The same as a truth, except that a small form with hands can put back on the cloak that it sheds.
bool CanHaveOn(const World& world, SpeciesId species, const Item& item);

// Applies FateInForm to everything in turn, for the form just taken. That may end it, or kill.
void ShedEquipment(Play& play);

// A turn with slippery fingers: weapons and bare rings fall, unless a curse holds them.
void LoseGrip(Play& play);

// Merged dragon armour is worn again, unless the hero is still its dragon.
void Unmerge(Play& play);

// Frees the hero of any ball and chain, and says whether there was one.
bool Unchain(World& world);

}  // namespace polyrules
