#pragma once

#include "core/state/actions.h"

namespace polyrules::env {

// Takes away the piles, with what is unknown about them, and brings every monster beside the hero.
void ClearFloor(Scenario& scenario);

}  // namespace polyrules::env
