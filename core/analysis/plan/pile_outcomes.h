// What a zap makes of a small pile, golem and all.

#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

using Stacks = absl::InlinedVector<Stack, 8>;

struct PileOutcome {
  Stacks stacks;
  bool affected = false;
  double probability = 0;
};

// What the search still needs to know of the stacks afterwards. The less, the fewer outcomes.
enum class StateDetail : uint8_t { kAll, kNoMaterials, kOnlyClaims };

class PileOutcomes {
 public:
  PileOutcomes(Kinds& kinds, BudgetedEnumerator& enumerator)
      : kinds_(kinds), enumerator_(enumerator), world_(kinds.world()) {}

  // The pile comes top first.
  const std::vector<PileOutcome>& Of(const Stacks& pile, StateDetail detail);
  // Appends what is kept of a stack, if anything.
  void AppendReduced(Stack stack, StateDetail detail, Stacks& stacks);

 private:
  std::vector<PileOutcome> List(const Stacks& pile, StateDetail detail);
  void Feed(Material seed, const Stacks& pile,
            absl::FunctionRef<void(const Stacks&, double)> visit);

  Kinds& kinds_;
  BudgetedEnumerator& enumerator_;
  World world_;
  absl::node_hash_map<std::pair<Stacks, StateDetail>, std::vector<PileOutcome>> outcomes_;
};

}  // namespace polyrules::plan
