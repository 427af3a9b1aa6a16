#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether a prayer now would get no help, for bad Luck or a bad record.
bool AngersGod(const World& world);

void Perform(const Pray& action, Play& play);

}  // namespace polyrules
