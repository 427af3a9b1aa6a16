#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether magic resistance or unchanging blocks a source from outside. If so it is refused.
bool IsShielded(Play& play);

void Perform(const PolymorphSelf& action, Play& play);

}  // namespace polyrules
