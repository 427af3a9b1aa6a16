#pragma once

#include "core/rules/play.h"

// What kills outright, and the bodies that escape it.

namespace polyrules {

void Perform(const KillHero& action, Play& play);

}  // namespace polyrules
