#pragma once

#include "core/analysis/advice/figure.h"
#include "core/analysis/odds/odds.h"
#include "server/api/call.h"

namespace polyrules::api {

// The work that a call's limits allow the core.

inline OddsBudget OddsBudgetOf(const Call& call) {
  return {static_cast<int64_t>(call.limits.odds_steps)};
}

inline StepBudget StepBudgetOf(const Call& call) {
  return {OddsBudgetOf(call).exact_in_all, call.cancelled};
}

}  // namespace polyrules::api
