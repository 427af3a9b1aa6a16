// What follows as an item of the hero's goes on or comes off.
// Each function may end a form, kill, or remove items from the pack, and so spoil pointers into it.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// `item` is on already.
void FollowPuttingOn(Item item, Play& play);
// `was` is a copy of the item as it was while on, or in the pack, and `now` what is left there, if
// anything.
void FollowTakingOff(const Item& was, const Item* now, Play& play);

// Levitation has ended. A blind hero feels the floor, and what lies there.
void Land(Play& play);

// Starts or ends strangling, as the worn amulet and the present body decide.
void Strangle(Play& play);
bool CanBeStrangled(const World& world);

}  // namespace polyrules
