#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/analysis/advice/figure.h"
#include "core/analysis/plan/greedy.h"
#include "core/analysis/plan/kinds.h"
#include "core/analysis/plan/objective.h"

namespace polyrules::env {

// The planner's policy, held to what an agent can do: it splits no stack.
class PolypilePlanner {
 public:
  // `values` are of a unit, by type.
  PolypilePlanner(const World& world, std::span<const int> values, int64_t steps);

  // Sets the square of each stack that is to be laid, from 1. After a failure it is of no use.
  absl::Status Choose(std::span<const Item> items, int charges, std::span<uint8_t> squares,
                      const StepBudget& budget);

 private:
  plan::Objective objective_;
  Interrupt interrupt_;
  BudgetedEnumerator enumerator_;
  plan::Kinds kinds_;
  plan::GreedyPolicy greedy_;
};

}  // namespace polyrules::env
