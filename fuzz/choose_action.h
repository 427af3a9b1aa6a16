#ifndef POLYRULES_FUZZ_CHOOSE_ACTION_H_
#define POLYRULES_FUZZ_CHOOSE_ACTION_H_

#include "core/state/actions.h"
#include "fuzz/input.h"

namespace polyrules::fuzz {

// An action that the world's game has, mostly one that can do something just now.
Action ChooseAction(const World& world, Input& input);

}  // namespace polyrules::fuzz

#endif  // POLYRULES_FUZZ_CHOOSE_ACTION_H_
