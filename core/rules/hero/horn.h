// Unicorn horns: a form's own, one that is applied, and one that is wielded.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Perform(const UseHorn& action, Play& play);

// In a game where a wielded horn works by itself, it has its turn.
void FeelWieldedHorn(Play& play);

}  // namespace polyrules
