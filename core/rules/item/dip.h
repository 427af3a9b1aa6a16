#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const Dip& dip, Play& play);

}  // namespace polyrules
