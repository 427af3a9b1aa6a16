#pragma once

// Make the most of a stash of partly known fodder, a wand and a few supplies, for a wish list.

#include <memory>
#include <span>

#include "core/env/stash/tiers.h"
#include "core/env/task.h"

namespace polyrules::env {

// The world has nothing in it but a hero, who has nothing. Each episode has the fights of one of
// `heroes`, which are of the same game.
absl::StatusOr<std::unique_ptr<Task>> MakeStash(const World& world, const stash::Tier& tier,
                                                stash::DataSplit split,
                                                std::span<const World> heroes,
                                                const StepBudget& budget);

}  // namespace polyrules::env
