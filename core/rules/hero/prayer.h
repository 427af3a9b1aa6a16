#ifndef POLYRULES_CORE_RULES_HERO_PRAYER_H_
#define POLYRULES_CORE_RULES_HERO_PRAYER_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Pray& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_PRAYER_H_
