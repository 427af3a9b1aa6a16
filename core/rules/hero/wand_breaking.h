#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const BreakWand& action, Play& play);

}  // namespace polyrules
