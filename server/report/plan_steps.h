#pragma once

#include "polyrules/v1/plan.pb.h"
#include "server/report/report.h"

namespace polyrules::report {

// What a plan says to do: what comes first, the piles, what to fix and what to keep out.
void AddSteps(const v1::PlanResponse& plan, Report& report);

}  // namespace polyrules::report
