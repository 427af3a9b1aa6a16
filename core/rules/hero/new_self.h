#pragma once

#include "core/rules/play.h"

namespace polyrules {

void BecomeNewSelf(bool sex_may_change, Play& play);

}  // namespace polyrules
