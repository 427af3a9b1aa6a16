#pragma once

#include "server/api/read/plan.h"

namespace polyrules::api {

// The piles, what is kept out, and both as a scenario.
void WriteLayout(const PlanProblem& problem, const plan::Inventory& inventory,
                 const plan::Plan& plan, v1::PlanResponse& out);

}  // namespace polyrules::api
