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

// What the beam does to a stack. The last two keep only the outcomes that they describe.
enum class Beam : uint8_t { kSpares, kHits, kEmpties, kHitsWithoutEmptying };

struct FoldedStack {
  Item item;
  OwnUnknowns unknowns;
  Beam beam{};
  Odds vanishing;  // That it never reaches the pile.
};

struct PileOdds {
  std::array<Spread, 2> combined;  // Where the pile wasn't affected, and where it was.
  Expectations per_stack;
  std::map<SpeciesId, double> risen;
};

// The exact odds for one pile, without enumerating its stacks together.
//
// A golem couples the stacks: which one seeds decides what all the others risk. So it guesses the
// seed's material and the appetite, folds the stacks from the top over the little that the rules
// remember between them, and keeps only the paths on which the guess came true.
std::optional<PileOdds> FoldPile(World& world, std::span<const FoldedStack> stacks,
                                 const StackMeasure& measure, Effort& effort);

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_ODDS_PILE_FOLD_H_
