#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "core/analysis/plan/planner.h"
#include "polyrules/v1/plan.pb.h"
#include "server/api/read/advice_input.h"

namespace polyrules::api {

// A PlanRequest, checked.
struct PlanProblem : AdviceInput {
  plan::Question question;
  absl::flat_hash_map<ItemId, std::string> why_kept;  // For each of `question.kept`.
  std::vector<std::string> want_names;
};

absl::StatusOr<PlanProblem> ReadPlan(const v1::PlanRequest& request, const Call& call = {});

}  // namespace polyrules::api
