#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Eat& action, Play& play);

}  // namespace polyrules
