#ifndef POLYRULES_CORE_RULES_HERO_ABILITIES_H_
#define POLYRULES_CORE_RULES_HERO_ABILITIES_H_

#include "core/rules/play.h"
// What forms can do at will.

namespace polyrules {

void Perform(const LayEgg& action, Play& play);
void Perform(const ShedBall& action, Play& play);
void Perform(const UseHorn& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_ABILITIES_H_
