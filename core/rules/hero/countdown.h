#pragma once

#include "core/rules/play.h"
// The hero's timers and involuntary changes, a turn at a time.

namespace polyrules {

// The form's timer drops, and then each affliction. Any may end in the hero's death.
void CountDown(Play& play);

// Polymorphitis or lycanthropy may fall due, and what is due happens unless it is held back.
void ChangeInvoluntarily(Play& play);

// Being unconscious or paralysed lasts through the turn, so those drop last.
void EndTurn(Play& play);

// Reports the timers that have counted down in silence.
void TellTimers(Play& play);

}  // namespace polyrules
