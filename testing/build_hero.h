#pragma once

#include "core/state/world.h"
#include "testing/input.h"

namespace polyrules::fuzz {

// Gives the world a valid hero, and keeps the hero's own species out of those genocided.
void BuildHero(World& world, Input& input);

}  // namespace polyrules::fuzz
