#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether a monster that is made now is peaceful, in a game that draws that for a statue's.
bool RollPeaceful(const Species& species, Play& play);

}  // namespace polyrules
