#pragma once

#include "core/rules/play.h"

namespace polyrules {

inline constexpr Range kBeamRange{6, 13};

// The range that a beam loses, beyond the square itself, to what it passes.
inline constexpr int kAffectedPileCost = 1;
inline constexpr int kMonsterCost = 3;

// Whether a beam with this much range, less its losses so far, gets to a square.
constexpr bool Reaches(Direction direction, int range, int distance) {
  if (direction == Direction::kLine) return distance > 0 && distance <= range;
  return direction == Direction::kDown && distance == 0;
}

// The stacks of a pile that a beam hits once it gets there, from the first up to the second.
std::pair<size_t, size_t> StacksInBeam(Direction direction, const World& world, const Pile& pile);

// Returns the range that this costs, which is none if nobody stands there.
int HitMonsterAt(int distance, Source source, Play& play);

// The monster, and then the pile. Returns the range that the square costs.
int HitSquare(Pile& pile, Source source, Play& play);
void HitWholePile(Pile& pile, Play& play);

void Perform(const ZapPiles& zap, Play& play);

}  // namespace polyrules
