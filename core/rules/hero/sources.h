#ifndef POLYRULES_CORE_RULES_HERO_SOURCES_H_
#define POLYRULES_CORE_RULES_HERO_SOURCES_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const PolymorphSelf& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_HERO_SOURCES_H_
