#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/odds/distribution.h"
#include "core/analysis/tally.h"

namespace polyrules {

// The method that needs no structure: it replays each action down every branch of every world that
// the earlier ones can leave, merging equal worlds in between. `details` is from DetailsByAction.
std::optional<std::vector<Expectations>> WholeWorldOdds(const Scenario& scenario,
                                                        std::span<const Details> details,
                                                        std::span<const Tally* const> tallies,
                                                        BudgetedEnumerator& enumerator);

}  // namespace polyrules
