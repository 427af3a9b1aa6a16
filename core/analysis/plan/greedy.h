#ifndef POLYRULES_CORE_ANALYSIS_PLAN_GREEDY_H_
#define POLYRULES_CORE_ANALYSIS_PLAN_GREEDY_H_

#include <span>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// The policy for inventories too large to search. Each stack is split and stopped by its own
// values, at prices that allow for what the others hold and promise. The portions are then laid out
// in order of their gain.
class Greedy {
 public:
  explicit Greedy(Kinds& kinds) : kinds_(kinds) {}

  Layout Choose(std::span<const Stack> stacks, int charges);
  StackValues& ValuesAt(const Prices& prices);

 private:
  struct Offer {
    Portion portion;
    double gain = 0;
    const Stakes* stakes = nullptr;
  };

  // Takes out of `spare` the units that are better kept towards a cap or a potion, and returns the
  // prices for the rest.
  Prices SetAside(std::vector<Kind>& spare, int charges);
  std::vector<Offer> Offers(const std::vector<Kind>& spare, const Prices& prices, int charges);

  Kinds& kinds_;
  absl::node_hash_map<Prices, StackValues> values_;
};

}  // namespace polyrules::plan

#endif  // POLYRULES_CORE_ANALYSIS_PLAN_GREEDY_H_
