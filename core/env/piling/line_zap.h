#pragma once

// A wand's beam along a line of piles of packed stacks. A test holds it to the rules.

#include <array>
#include <cstdint>
#include <span>

#include "core/analysis/plan/layout.h"
#include "core/chance/dice.h"
#include "core/env/piling/stack_table.h"

namespace polyrules::env {

using plan::kSquares;

inline constexpr int kMostStacks = 64;

constexpr bool IsSquare(uint8_t choice) { return choice - 1U < kSquares; }

using Outcomes = std::array<Stack, kMostStacks>;

// For every stack, laid or not: that costs less than a branch.
inline void DrawOutcomes(const StackTable& table, std::span<const Stack> stacks, Outcomes& outcomes,
                         Dice& dice) {
  const uint32_t* const words = dice.Words(stacks.size());
#pragma GCC unroll 4
  for (size_t i = 0; i < stacks.size(); ++i) outcomes[i] = table.Draw(stacks[i], words[i]);
}

// For each square, from 1: what the golem that rose there was seeded from, or kNone.
using Golems = std::array<Material, kSquares + 1>;

struct LineZap {
  // Each stack's square. Any number below 32 that is none of 1 to kSquares keeps the stack out.
  std::span<const uint8_t> squares;
  // What a hit would do to each stack, drawn beforehand. Within a pile the first stack is on top.
  std::span<const Stack> outcomes;
  int luck = 0;
};

struct ZapResult {
  // Each is one word, so that it is returned in registers.
  int64_t reach = 0;  // The last square that was hit.
  alignas(uint64_t) Golems golems{};

  bool Hit(uint8_t square) const { return square - 1U < static_cast<unsigned>(reach); }
};

// The last square that a beam of this range hits. Bit n - 1 says that it would affect pile n.
int ReachOf(int range, uint32_t affected);

ZapResult Zap(const LineZap& zap, const Ruleset& ruleset, std::span<Stack> stacks, Dice& dice);

}  // namespace polyrules::env
