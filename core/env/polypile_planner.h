#ifndef POLYRULES_CORE_ENV_POLYPILE_PLANNER_H_
#define POLYRULES_CORE_ENV_POLYPILE_PLANNER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/analysis/advice/figure.h"
#include "core/analysis/plan/greedy.h"
#include "core/analysis/plan/kinds.h"
#include "core/analysis/plan/wishes.h"

namespace polyrules::env {

// The planner's policy, held to what an agent can do: it splits no stack.
class PolypilePlanner {
 public:
  // `values` are of a unit, by type.
  PolypilePlanner(const World& world, std::span<const int> values, int64_t steps);

  // Sets the square of each stack that is to be laid, from 1. After a failure it is of no use.
  absl::Status Choose(std::span<const Item> items, int charges, std::span<uint8_t> squares,
                      const Allowance& allowance);

 private:
  plan::Wishes wishes_;
  Interrupt interrupt_;
  Effort effort_;
  plan::Kinds kinds_;
  plan::Greedy greedy_;
};

}  // namespace polyrules::env

#endif  // POLYRULES_CORE_ENV_POLYPILE_PLANNER_H_
