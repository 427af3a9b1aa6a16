#ifndef POLYRULES_CORE_ANALYSIS_ODDS_PILE_FOLD_H_
#define POLYRULES_CORE_ANALYSIS_ODDS_PILE_FOLD_H_

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/guess.h"
#include "core/analysis/odds/distribution.h"

namespace polyrules {

// What is asked about the stacks that remain.
struct StackMeasure {
  std::function<int64_t(const Item&)> value;  // Empty if nothing is.
  bool per_stack = false;                     // Rather than combined over the stacks.
  Spread::Combine combine;
};

struct PileOdds {
  std::array<Spread, 2> combined;  // Where the pile wasn't affected, and where it was.
  Expectations per_stack;
  std::map<SpeciesId, double> risen;
};

// The exact odds for one pile, hit by a beam or not, without enumerating its stacks together.
//
// A golem couples the stacks: which one seeds decides what all the others risk. So it guesses the
// seed's material and the appetite, folds the stacks from the top over the little that the rules
// remember between them, and keeps only the paths on which the guess came true.
std::optional<PileOdds> FoldPile(World& world, std::span<const Item> items,
                                 std::span<const OwnUnknowns> unknowns, bool is_hit,
                                 const StackMeasure& measure, Effort& effort);

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_ODDS_PILE_FOLD_H_
