#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "core/analysis/plan/golem_prices.h"
#include "core/analysis/plan/question.h"
#include "polyrules/v1/plan.pb.h"
#include "server/api/read/advice_input.h"
#include "server/api/read/supplies.h"

namespace polyrules::api {

// A PlanRequest, checked.
struct PlanProblem : AdviceInput {
  struct Kept {
    std::string reason;
    bool is_spendable = false;
  };

  plan::Question question;
  PackSupplies supplies;
  absl::flat_hash_map<ItemId, Kept> why_kept;  // For each of `question.kept`.
  std::vector<std::string> want_names;
  std::vector<plan::GolemFight> fights;  // None if nothing is known of the hero's strength.
  int armor_class = 0;                   // In those.
};

inline bool GivesCharges(const v1::PlanRequest& request) {
  return request.charges() > 0 || request.no_charges();
}

absl::StatusOr<PlanProblem> ReadPlan(const v1::PlanRequest& request, const Call& call = {});

}  // namespace polyrules::api
