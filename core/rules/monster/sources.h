#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const PolymorphMonster& action, Play& play);

}  // namespace polyrules
