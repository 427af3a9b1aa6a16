#pragma once

#include <span>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// The policy for inventories too large to search. Each stack is split and stopped by its own
// values, at prices that allow for what the others hold and promise. The portions are then laid out
// in order of their gain.
class GreedyPolicy {
 public:
  explicit GreedyPolicy(Kinds& kinds) : kinds_(kinds) {}

  Layout Choose(std::span<const Stack> stacks, int charges);
  StackValues& ValuesAt(const Prices& prices);

 private:
  struct Candidate {
    Portion portion;
    double gain = 0;
    const GolemRisk* risk = nullptr;
  };

  // Takes out of `spare` the units that are better kept towards a cap or a potion, and returns the
  // prices for the rest.
  Prices SetAside(std::vector<Kind>& spare, int charges);
  std::vector<Candidate> Candidates(const std::vector<Kind>& spare, const Prices& prices,
                                    int charges);

  Kinds& kinds_;
  absl::node_hash_map<Prices, StackValues> values_;
};

}  // namespace polyrules::plan
