// Meals of corpses and tins.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// A fresh one, once it is settled that the hero can eat it.
void EatCorpse(SpeciesId species, Buc buc, Play& play);
void EatTin(SpeciesId species, Play& play);

}  // namespace polyrules
