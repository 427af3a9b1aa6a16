#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether the hero notices a hostile monster close by, in a game where that holds a were-change
// back. `attacked` says that one is attacking just now.
bool IsHeldBackByMonster(const World& world, bool attacked = false);

// The hero takes the beast's form directly, unless something prevents it.
void WereChange(Play& play, bool attacked = false);

// Ends a `were` form as its timeout does, and says whether it did: the hero may choose to stay.
bool LeaveWereForm(Cause cause, Play& play, bool attacked = false);

void Perform(const CureLycanthropy& action, Play& play);

}  // namespace polyrules
