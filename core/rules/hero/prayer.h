#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Pray& action, Play& play);

}  // namespace polyrules
