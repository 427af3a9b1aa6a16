#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const PolymorphSelf& action, Play& play);

}  // namespace polyrules
