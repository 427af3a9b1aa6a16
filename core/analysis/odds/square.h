#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/odds/pile_fold.h"
#include "core/analysis/tally.h"

namespace polyrules {

// One way in which a beam can find the stacks of a square.
struct SquareCase {
  double probability = 1;
  int cost = 0;  // The range that a monster there takes.
  int luck = 0;  // The hero's afterwards, as is the next.
  int alignment_record = 0;
  std::vector<FoldedStack> stacks;
  bool occupied = false;  // A monster still stands there, so no golem rises.
};

struct SquareOdds {
  std::vector<SquareCase> cases;
  Expectations first_monster;  // Of the tally, if it is about a monster that stands there.
};

// The stacks of a pile that no beam reaches.
std::vector<FoldedStack> Spared(const Pile& pile, std::span<const OwnUnknowns> unknowns);

// Splits a hit on a square by what a monster there drops, and by which containers spill. Within a
// case the list of stacks is fixed, so FoldPile applies.
std::optional<SquareOdds> CasesOfHit(const World& world, const Pile& pile,
                                     std::span<const OwnUnknowns> unknowns, const ZapPiles& zap,
                                     const Tally& tally, BudgetedEnumerator& enumerator);

}  // namespace polyrules
