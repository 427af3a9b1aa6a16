#pragma once

#include <span>

#include "core/rules/play.h"

namespace polyrules {

// What a seed turns out to raise.
struct Riser {
  std::optional<Monster>
      monster;  // Nothing if the golem is genocided and no other monster can come.
  int appetite = 0;
};

Riser RollRiser(Material seed, bool pile_has_boulder, Play& play);

// A seeded golem rises only from a pile with at least this many units left.
inline constexpr int kFewestUnitsForGolem = 2;

bool CanBeConsumed(const Ruleset& ruleset, const Item& item);

// A golem consumes the stacks of its seed material and spares the rest, except on a whim.
constexpr Odds WhimOdds(int appetite) { return OneIn(appetite + 1); }

// Once a pile is done: the seeded golem rises if it can. It consumes even if a monster is in its
// way.
void RaiseGolem(Material seed, Pile& pile, Play& play);

}  // namespace polyrules
