#ifndef POLYRULES_FUZZ_BUILD_WORLD_H_
#define POLYRULES_FUZZ_BUILD_WORLD_H_

#include "core/state/world.h"
#include "fuzz/input.h"

namespace polyrules::fuzz {

// A world of any game that the API would accept, and that meets the invariants.
World BuildWorld(Input& input);

}  // namespace polyrules::fuzz

#endif  // POLYRULES_FUZZ_BUILD_WORLD_H_
