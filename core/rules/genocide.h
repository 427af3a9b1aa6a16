#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Genocide& action, Play& play);

}  // namespace polyrules
