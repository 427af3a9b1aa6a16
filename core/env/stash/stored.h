#pragma once

#include "core/env/stash/state.h"
#include "core/env/task.h"

namespace polyrules::env::stash {

// `world` is the task's.
StoredEpisode Store(const State& state, World world);

// `state` is blank, with nothing identified. False if this is no state of a task
// with room for so many wants.
bool Load(const StoredEpisode& stored, size_t most_wants, State& state);

}  // namespace polyrules::env::stash
