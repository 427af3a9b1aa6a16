#pragma once

#include "core/state/world.h"

namespace polyrules {

// Forgets what lost containers held, and stores the rest in the order of their containers.
void CompactContents(World& world);

}  // namespace polyrules
