#pragma once

#include <optional>

#include "core/analysis/odds/distribution.h"
#include "core/analysis/tally.h"

namespace polyrules {

// Whether OneZapOdds can answer.
bool IsOneZap(const Scenario& scenario, const Tally& tally);

// Folds each pile by itself, and then the piles along the beam over the range that it has left.
std::optional<Expectations> OneZapOdds(const Scenario& scenario, const Tally& tally,
                                       BudgetedEnumerator& enumerator);

}  // namespace polyrules
