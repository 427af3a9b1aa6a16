#ifndef POLYRULES_FUZZ_BUILD_HERO_H_
#define POLYRULES_FUZZ_BUILD_HERO_H_

#include "core/state/world.h"
#include "fuzz/input.h"

namespace polyrules::fuzz {

// Gives the world a valid hero, and keeps the hero's own species out of those genocided.
void BuildHero(World& world, Input& input);

}  // namespace polyrules::fuzz

#endif  // POLYRULES_FUZZ_BUILD_HERO_H_
