#ifndef POLYRULES_CORE_RULES_HERO_MELEE_H_
#define POLYRULES_CORE_RULES_HERO_MELEE_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Attack& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_MELEE_H_
