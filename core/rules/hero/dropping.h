#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Drop& action, Play& play);

}  // namespace polyrules
