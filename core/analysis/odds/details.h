#pragma once

#include <vector>

#include "core/chance/dice.h"
#include "core/state/actions.h"

namespace polyrules {

// The details to roll in each action, if the end state is to be right in those that a tally reads.
// The first entry is for the beginning, before any action.
std::vector<Details> DetailsByAction(const Scenario& scenario, Details of_tally);

}  // namespace polyrules
