#pragma once

#include "core/state/world.h"
#include "testing/input.h"

namespace polyrules::fuzz {

// A valid stack that isn't anywhere yet. Its contents go into the world's.
Item BuildItem(ObjectId type, World& world, Input& input);
// One that can be in `slot`, or else an item of the type `otherwise`.
Item BuildArtifact(ObjectId otherwise, Slot slot, World& world, Input& input);
Item BuildAnyItem(World& world, Input& input);

}  // namespace polyrules::fuzz
