#ifndef POLYRULES_CORE_ANALYSIS_ODDS_ONE_ZAP_H_
#define POLYRULES_CORE_ANALYSIS_ODDS_ONE_ZAP_H_

#include <optional>

#include "core/analysis/odds/distribution.h"
#include "core/analysis/tally.h"

namespace polyrules {

// Whether OneZapOdds can answer.
bool IsOneZap(const Scenario& scenario, const Tally& tally);

// Folds each pile by itself, and then the piles along the beam over the range that it has left.
std::optional<Expectations> OneZapOdds(const Scenario& scenario, const Tally& tally,
                                       Effort& effort);

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_ODDS_ONE_ZAP_H_
