#pragma once

#include <optional>
#include <span>

#include "core/analysis/odds/distribution.h"
#include "core/analysis/tally.h"

namespace polyrules {

// Whether TimerOdds can answer: the tally reads only a timer, which one action may start.
bool IsTimer(const Scenario& scenario, const Tally& tally);

// Enumerates the action with the timer left unrolled, and then rolls it once for each form. Rolled
// in its place, it would multiply every branch of hit points and damage by 500.
std::optional<Expectations> TimerOdds(const Scenario& scenario, const Tally& tally,
                                      BudgetedEnumerator& enumerator);

}  // namespace polyrules
