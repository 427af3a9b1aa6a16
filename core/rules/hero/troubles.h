// What a pleased god looks for, and how each trouble is fixed.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Each fixes the worst trouble of its kind, and says whether there was one.
bool FixMajorTrouble(Play& play);
bool FixMinorTrouble(Play& play);

bool HasMajorTrouble(const World& world);

}  // namespace polyrules
