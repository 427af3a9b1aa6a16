#pragma once

#include "core/rules/play.h"

namespace polyrules {

// A genetic engineer's claw hits the hero, whose body may answer it.
void EngineerClaw(Play& play);

}  // namespace polyrules
