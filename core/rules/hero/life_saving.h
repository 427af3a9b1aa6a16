#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Tries an amulet versus stone, a troll's revival and then life saving against a death, and says
// whether the hero lives.
bool SaveLife(Cause death, Play& play);

}  // namespace polyrules
