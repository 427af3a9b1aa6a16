// The alignment record, and the helm that reverses the hero's alignment.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// A gain is cut to the cap, even where that lowers the record.
void AdjustAlignment(int amount, Cause cause, Play& play);
// It does nothing in a game that counts none.
void AddSins(int amount, Cause cause, Play& play);

// Turns a neutral hero in the helm to one side, and settles the worth of monsters that awaited
// that.
void DrawHelmAlignment(Play& play);
// The helm has just gone on or come off.
void ReverseAlignment(Play& play);

}  // namespace polyrules
