#pragma once

#include "core/rules/play.h"

namespace polyrules {

// What a finished corpse or tin may leave the hero with: an intrinsic, or strength.
void Convey(SpeciesId eaten, Play& play);

// In some games such a corpse may give energy instead, which is left out.
bool IsSpellcaster(const Species& species);

}  // namespace polyrules
