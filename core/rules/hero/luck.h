// Luck: what items add to it, and how it changes and times out.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether the item counts as a luckstone, where it is now in the hero's open pack.
bool IsLuckItem(const Ruleset& ruleset, const Item& item);
// The hero's Luck, with such items.
int Luck(const World& world);
void ChangeLuck(int amount, Cause cause, Play& play);
// On some turns Luck moves a point toward its base.
void TimeOutLuck(Play& play);

}  // namespace polyrules
