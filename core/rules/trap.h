#pragma once

#include "core/rules/play.h"

// The polymorph trap that the hero or a monster meets.

namespace polyrules {

// If the scenario's is used up, the action is refused.
inline bool IsTrapThere(Owner victim, Play& play) {
  const bool is_gone = play.world.trap == TrapState::kUsedUp;
  if (is_gone) play.Refuse(Reason::kNoTrap, victim);
  return !is_gone;
}

inline void UseUpTrap(Play& play) {
  if (play.world.trap == TrapState::kUsedUp) return;
  if (play.world.trap == TrapState::kSet) play.world.trap = TrapState::kUsedUp;
  play.Tell(TrapUsedUp{});
}

}  // namespace polyrules
