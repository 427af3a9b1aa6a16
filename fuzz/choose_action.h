#pragma once

#include "core/state/actions.h"
#include "testing/input.h"

namespace polyrules::fuzz {

// An action that the world's game has, mostly one that can do something just now.
Action ChooseAction(const World& world, Input& input);

}  // namespace polyrules::fuzz
