#ifndef POLYRULES_SERVER_API_PLAN_WRITE_LAYOUT_H_
#define POLYRULES_SERVER_API_PLAN_WRITE_LAYOUT_H_

#include "server/api/plan/read_plan.h"

namespace polyrules::api {

// The piles, what is kept out, and both as a scenario.
void WriteLayout(const PlanProblem& problem, const plan::Inventory& inventory,
                 const plan::Plan& plan, v1::PlanResponse& out);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_PLAN_WRITE_LAYOUT_H_
