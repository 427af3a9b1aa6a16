// Meals of corpses and tins.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// A bite of green slime starts the hero sliming, unless it is proof against that.
void SwallowSlime(Play& play);

// A fresh one, once it is settled that the hero can eat it.
void EatCorpse(SpeciesId species, Buc buc, Play& play);
void EatTin(SpeciesId species, Play& play);

}  // namespace polyrules
