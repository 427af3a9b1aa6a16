#ifndef POLYRULES_CORE_RULES_HERO_RETOUCH_H_
#define POLYRULES_CORE_RULES_HERO_RETOUCH_H_

#include "core/rules/play.h"

namespace polyrules {

// A new body touches what the hero has in use: hated metals hurt, and a wielded corpse may stone.
void Retouch(Play& play);

// Only the corpse, in the games where that is all, and there not after every change.
void TouchWieldedCorpse(Play& play);

bool WieldsPetrifyingCorpse(const World& world);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_RETOUCH_H_
