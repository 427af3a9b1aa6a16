#pragma once

#include "core/analysis/plan/planner.h"
#include "server/api/read/plan.h"

namespace polyrules::api {

// The regret of the player's own layout, and its causes.
void WriteReview(const PlanProblem& problem, const plan::Plan& plan, const plan::Review& review,
                 v1::PlanResponse& out);

}  // namespace polyrules::api
