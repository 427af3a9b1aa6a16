#pragma once

#include <array>
#include <compare>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/odds/pile_fold.h"
// The dynamic program down one pile, given which golem rises from it.

namespace polyrules {

// All that one stack's outcome means to the rest of its pile.
struct Effect {
  bool affected = false;
  std::optional<Material> seed;
  std::optional<Material> food;  // Nothing if it can't be consumed.
  bool boulder = false;
  int32_t quantity = 0;

  auto operator<=>(const Effect&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// The outcomes of a stack by effect, each with the probabilities of the measure's values.
using StackOutcomes = std::map<Effect, Expectations>;

// The golem that a fold is conditioned on.
struct Hypothesis {
  std::optional<Material> seed;  // Nothing for no golem.
  int appetite = 0;
  size_t last_seeder = 0;  // The lowest stack that can seed it.
  // The chance of each species with that appetite, without a boulder in the pile and with.
  std::array<Expectations, 2> risers;
};

// About half of the steps that FoldGiven takes, or fewer where distributions are wide.
double LeastStepsGiven(const Hypothesis& golem, std::span<const StackOutcomes* const> stacks,
                       const StackMeasure& measure);

// Adds the paths on which the hypothesis holds to `odds`. Returns false if the budget is spent.
bool FoldGiven(const Hypothesis& golem, std::span<const StackOutcomes* const> stacks,
               const StackMeasure& measure, BudgetedEnumerator& enumerator, PileOdds& odds);

}  // namespace polyrules
