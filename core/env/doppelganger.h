#pragma once

// Survive a run of encounters by changing shape, on a budget of energy and nutrition.

#include <memory>

#include "core/env/task.h"

namespace polyrules::env {

inline constexpr int kMostEncounters = 100;
inline constexpr int kMostOfferedForms = 32;
inline constexpr int kMostRations = 100;

struct DoppelgangerOptions {
  int encounters = 10;
  int forms = 8;
  int rations = 1;
};

// The world has nothing in it but a Doppelganger, who has nothing.
std::unique_ptr<Task> MakeDoppelganger(const World& world, const DoppelgangerOptions& options);

}  // namespace polyrules::env
