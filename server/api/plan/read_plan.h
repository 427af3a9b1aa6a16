#ifndef POLYRULES_SERVER_API_PLAN_READ_PLAN_H_
#define POLYRULES_SERVER_API_PLAN_READ_PLAN_H_

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "core/analysis/plan/planner.h"
#include "core/text/inventory.h"
#include "polyrules/v1/plan.pb.h"
#include "server/api/rules.h"

namespace polyrules::api {

// A PlanRequest, checked.
struct PlanProblem {
  // What the request says of one stack.
  struct Origin {
    v1::Item message;
    ItemLine line;
    std::string why_kept;  // If it is in `question.kept`.
  };

  v1::Scenario message;  // With the pasted inventory.
  Scenario scenario;
  plan::Question question;
  std::vector<Origin> origins;  // In the order of plan::Inventory's entries.
  std::vector<std::string> want_names;
  std::vector<std::string> assumptions;
};

absl::StatusOr<PlanProblem> ReadPlan(const v1::PlanRequest& request, const Call& call = {});

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_PLAN_READ_PLAN_H_
