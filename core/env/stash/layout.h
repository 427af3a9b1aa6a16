#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/env/stash/state.h"

namespace polyrules::env::stash {

// What is at stake in one zap, by slot.
struct Stakes {
  std::array<double, kMostSlots> gains{};   // If the beam hits the stack.
  std::array<double, kMostSlots> worths{};  // That a golem would eat.
  double death = 0;
};

// The chance that a beam makes the stack seed a golem.
double ChanceOfSeeding(const State& state, Stack stack);

// Gives a square to each stack that is worth laying, by local search over the beam's reach and the
// golems' harm. Returns what the zap is expected to gain.
double ChooseLayout(const State& state, const Stakes& stakes, std::span<uint8_t> squares);

}  // namespace polyrules::env::stash
