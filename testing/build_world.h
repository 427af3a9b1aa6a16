#pragma once

#include "core/state/world.h"
#include "testing/input.h"

namespace polyrules::fuzz {

// A world of any game that the API would accept, and that meets the invariants.
World BuildWorld(Input& input);

}  // namespace polyrules::fuzz
