#pragma once

#include "core/rules/play.h"

namespace polyrules {

// A new body touches what the hero has in use: hated metals hurt, and a wielded corpse may stone.
void Retouch(Play& play);

// Only the corpse, in the games where that is all, and there not after every change.
void TouchWieldedCorpse(Play& play);

bool WieldsPetrifyingCorpse(const World& world);

}  // namespace polyrules
