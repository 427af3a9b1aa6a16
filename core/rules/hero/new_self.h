#ifndef POLYRULES_CORE_RULES_HERO_NEW_SELF_H_
#define POLYRULES_CORE_RULES_HERO_NEW_SELF_H_

#include "core/rules/play.h"

namespace polyrules {

void BecomeNewSelf(bool sex_may_change, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_NEW_SELF_H_
