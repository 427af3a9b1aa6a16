#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const StoneToFlesh& action, Play& play);

}  // namespace polyrules
