#pragma once

#include "core/analysis/plan/planner.h"
#include "server/api/read/plan.h"

namespace polyrules::api {

// What to do first, the piles, what is kept out, and the next move as a scenario.
void WriteLayout(const PlanProblem& problem, const plan::Plan& plan, v1::PlanResponse& out);

}  // namespace polyrules::api
