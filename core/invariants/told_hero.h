#pragma once

#include "core/state/events.h"

namespace polyrules::invariants {

// Follows an event as a client would. Items and the passing of turns are left out.
void Follow(const Event::Kind& event, Hero& hero);

// Whether two heroes agree in all that Follow keeps track of.
bool AgreeInWhatIsTold(Hero told, const Hero& real);

}  // namespace polyrules::invariants
