#pragma once

#include "core/rules/play.h"
// Items of the hero's going on, coming off and leaving the pack, with the effects of that.
// Each function may remove items from the pack, and so spoil pointers into it.

namespace polyrules {

// Takes an item off, drops or destroys it. `item` is the pack's own, and no copy.
void Move(const Item& item, Fate fate, Cause cause, Play& play);

// One unit of a stack is gone.
void UseUpOne(Item& item, Cause cause, Play& play);

// An item in the pack has become another. If it was on, it stays on where it still fits.
void Refit(Item& item, const Item& old, Cause cause, Play& play);

// What an amulet of change does, and sometimes a new self.
void ChangeSex(Cause cause, Play& play);

// The cursed weapon or gloves that keep a ring from going on or off that hand, or null.
const Item* RingObstacle(const World& world, Hand hand);

void Perform(const Wear& action, Play& play);
void Perform(const Remove& action, Play& play);

}  // namespace polyrules
