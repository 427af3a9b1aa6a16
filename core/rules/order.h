#pragma once

#include "core/state/world.h"

namespace polyrules {

// Puts belongings in the order in which an end state lists them. Each action and each turn ends
// with this, so that "the first ring" is the same one whether or not a call ended there.
void KeepInOrder(World& world);

}  // namespace polyrules
