#ifndef POLYRULES_CORE_RULES_ITEM_BEAM_H_
#define POLYRULES_CORE_RULES_ITEM_BEAM_H_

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

void Perform(const ZapPiles& zap, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_ITEM_BEAM_H_
