#pragma once

#include <span>

#include "core/rules/play.h"
#include "core/state/actions.h"

namespace polyrules {

// Settles what a scenario leaves to chance: a Lunatic's beast, the side to which a helm has turned
// a neutral hero, and the body of a polyinit form. It does nothing to a world that has been played
// before.
void Begin(Play& play);

// Applies one action, unless the hero is dead.
void Apply(const Action& action, Play& play);

// The last step of every action: ends what it has made impossible, and tidies the lists.
void Settle(Play& play);

// Begins, and applies the actions in order. Afterwards `play.abandoned` says whether it gave up.
void PlayOut(std::span<const Action> actions, Play& play);

}  // namespace polyrules
