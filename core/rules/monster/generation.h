#pragma once

#include "core/rules/play.h"
// What the depth makes: random species, levels and new monsters.

namespace polyrules {

using SpeciesDraw = Draw<SpeciesId>;

int DifficultyCeiling(const World& world);

// A random monster for this depth, or kNone if there is no candidate. `harder` is added to the
// lowest and highest difficulty allowed.
SpeciesId RandomMonster(Play& play, Range harder = {});

// The same, but never kNone.
SpeciesId SpeciesForItem(Play& play, Range harder = {});

int LevelForDepth(const World& world, SpeciesId id);

// The maximum hit points of a monster of this species and level.
int RollMaximum(const Species& species, int level, Play& play);

// It isn't in the world yet, and may already have shifted its shape.
Monster NewMonster(SpeciesId id, Play& play);

}  // namespace polyrules
