#pragma once

// The turns of a hero and one foe, which is the world's only monster. The rules know neither the
// order of moves nor the hunger that time brings, so those are here.

#include "core/rules/play.h"

namespace polyrules::env {

inline constexpr MonsterIndex kFoe = 0;

// The hero's rounds of this turn. Says whether the last swallowed the foe.
bool StrikeForTurn(Play& play);

// The rest of a turn: the foe's moves if it is engaged, the rules' own turn, and hunger.
void FinishTurn(bool is_engaged, Play& play);

}  // namespace polyrules::env
