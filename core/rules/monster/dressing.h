// A monster puts on the best of what it carries.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether it would put this on, if it had nothing better.
bool WouldWear(const Item& item, MonsterIndex index, Play& play);

// Right after a change of form, in a game where it does so then.
void DressAfterChange(MonsterIndex index, Play& play);

// Just revived from a statue, it chooses afresh among all that it has, and at once.
void DressFromScratch(MonsterIndex index, Play& play);

}  // namespace polyrules
