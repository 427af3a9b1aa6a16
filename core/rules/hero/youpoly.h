#ifndef POLYRULES_CORE_RULES_HERO_YOUPOLY_H_
#define POLYRULES_CORE_RULES_HERO_YOUPOLY_H_

#include "core/rules/play.h"

namespace polyrules {

// The energy that a Doppelganger needs to change at all.
inline constexpr int kDoppelgangerCost = 20;

void Perform(const Youpoly& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_YOUPOLY_H_
