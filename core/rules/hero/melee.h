#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Attack& action, Play& play);

}  // namespace polyrules
