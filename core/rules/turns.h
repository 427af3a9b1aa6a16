#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Wait& wait, Play& play);

}  // namespace polyrules
