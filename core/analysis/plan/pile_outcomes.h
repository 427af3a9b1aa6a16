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

struct PileOdds {
  std::vector<PileOutcome> outcomes;
  double golem_cost = 0;  // Expected.
};

// What the search still needs to know of the stacks afterwards. The less, the fewer outcomes.
enum class StateDetail : uint8_t { kAll, kNoMaterials, kOnlyClaims };

class PileOutcomes {
 public:
  PileOutcomes(Kinds& kinds, const GolemPrices& prices, BudgetedEnumerator& enumerator)
      : kinds_(kinds), prices_(prices), enumerator_(enumerator), world_(kinds.world()) {}

  // The pile comes top first.
  const PileOdds& Of(const Stacks& pile, StateDetail detail);
  // Appends what is kept of a stack, if anything.
  void AppendReduced(Stack stack, StateDetail detail, Stacks& stacks);

 private:
  PileOdds List(const Stacks& pile, StateDetail detail);
  // Returns the chance that a golem rises.
  double Feed(Material seed, const Stacks& pile,
              absl::FunctionRef<void(const Stacks&, double)> visit);

  Kinds& kinds_;
  GolemPrices prices_;
  BudgetedEnumerator& enumerator_;
  World world_;
  absl::node_hash_map<std::pair<Stacks, StateDetail>, PileOdds> outcomes_;
};

}  // namespace polyrules::plan
