#pragma once

#include "core/rules/play.h"

namespace polyrules {

inline void Break(Conduct conduct, Play& play) {
  bool& kept =
      conduct == Conduct::kPolypileless ? play.world.polypileless : play.world.polyselfless;
  if (!kept) return;
  play.Tell(ConductBroken{conduct});
  kept = false;
}

}  // namespace polyrules
