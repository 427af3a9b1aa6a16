#ifndef POLYRULES_CORE_RULES_GENOCIDE_H_
#define POLYRULES_CORE_RULES_GENOCIDE_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Genocide& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_GENOCIDE_H_
