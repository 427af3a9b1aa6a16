#ifndef POLYRULES_CORE_RULES_TURNS_H_
#define POLYRULES_CORE_RULES_TURNS_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Wait& wait, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_TURNS_H_
