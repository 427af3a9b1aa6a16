#ifndef POLYRULES_SERVER_API_PLAN_PLAN_H_
#define POLYRULES_SERVER_API_PLAN_PLAN_H_

#include "absl/status/statusor.h"
#include "polyrules/v1/plan.pb.h"
#include "server/api/rules.h"

namespace polyrules::api {

absl::StatusOr<v1::PlanResponse> Plan(const v1::PlanRequest& request, const Call& call = {});

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_PLAN_PLAN_H_
