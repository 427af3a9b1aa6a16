#pragma once

#include <optional>

#include "core/analysis/odds/distribution.h"
#include "core/analysis/tally.h"

namespace polyrules {

// Whether OneStackOdds can answer: any number of plain zaps, and one stack in all the piles.
bool IsOneStack(const Scenario& scenario, const Tally& tally);

// Runs the stack as a Markov chain, enumerating each of its states once however many zaps there
// are.
std::optional<Expectations> OneStackOdds(const Scenario& scenario, const Tally& tally,
                                         BudgetedEnumerator& enumerator);

}  // namespace polyrules
