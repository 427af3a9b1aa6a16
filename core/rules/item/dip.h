#ifndef POLYRULES_CORE_RULES_ITEM_DIP_H_
#define POLYRULES_CORE_RULES_ITEM_DIP_H_

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Dip& dip, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_ITEM_DIP_H_
