#pragma once

#include "core/rules/play.h"
// What monsters do of themselves as time passes, and how protection from shape changers stops it.

namespace polyrules {

// A monster's turn: it heals, then may shapeshift, then may change as a werecreature.
void TakeTurn(MonsterIndex index, Play& play);

// The end of a turn: a timer drops, and at 0 the monster reverts.
void CountDownTimer(MonsterIndex index, Play& play);

// As protection goes on, every shifter and werecreature returns to its own shape.
void SuppressShifters(Play& play);
// As it comes off, every shapeshifter is a shifter again.
void FreeShifters(Play& play);

// Makes a monster a shifter or an ordinary one, as the hero's protection now demands.
void FollowProtection(MonsterIndex index, Play& play);

}  // namespace polyrules
