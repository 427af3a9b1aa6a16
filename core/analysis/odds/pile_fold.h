#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/draw_unknowns.h"
#include "core/analysis/odds/distribution.h"

namespace polyrules {

// What is asked about the stacks that remain.
struct StackMeasure {
  std::function<int64_t(const Item&)> value;  // Empty if nothing is.
  bool per_stack = false;                     // Rather than combined over the stacks.
  Pmf::Combine combine;
};

// What the beam does to a stack. The last two keep only the outcomes that they describe.
enum class BeamEffect : uint8_t { kSpares, kHits, kEmpties, kHitsWithoutEmptying };

struct FoldedStack {
  Item item;
  OwnUnknowns unknowns;
  BeamEffect beam{};
  Odds vanishing;  // That it never reaches the pile.
};

struct PileOdds {
  std::array<Pmf, 2> combined;  // Where the pile wasn't affected, and where it was.
  Expectations per_stack;
  std::map<SpeciesId, double> risen;
};

// The exact odds for one pile, without enumerating its stacks together.
//
// A golem couples the stacks: which one seeds decides what all the others risk. So for each seed
// material and appetite it runs a dynamic program down the pile, over the little that the rules
// remember between stacks, and keeps only the paths that raise that golem.
std::optional<PileOdds> FoldPile(World& world, std::span<const FoldedStack> stacks,
                                 const StackMeasure& measure, BudgetedEnumerator& enumerator);

}  // namespace polyrules
