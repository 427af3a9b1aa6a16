#ifndef POLYRULES_CORE_RULES_MONSTER_STATUE_H_
#define POLYRULES_CORE_RULES_MONSTER_STATUE_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const StoneToFlesh& action, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_MONSTER_STATUE_H_
