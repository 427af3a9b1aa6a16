#ifndef POLYRULES_CORE_RULES_HERO_EATING_H_
#define POLYRULES_CORE_RULES_HERO_EATING_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Eat& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_EATING_H_
