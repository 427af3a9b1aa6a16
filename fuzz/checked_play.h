#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/chance/dice.h"
#include "core/state/actions.h"

namespace polyrules::fuzz {

// Plays the actions that `next` gives, until it gives none. It checks every invariant after each,
// and that the end state survives the API. A failure tells the action, its start and its events.
absl::Status PlayChecked(World world, Dice& dice,
                         absl::FunctionRef<std::optional<Action>(const World&)> next);

}  // namespace polyrules::fuzz
