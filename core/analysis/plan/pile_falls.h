// What a zap makes of a small pile, golem and all.

#ifndef POLYRULES_CORE_ANALYSIS_PLAN_PILE_FALLS_H_
#define POLYRULES_CORE_ANALYSIS_PLAN_PILE_FALLS_H_

#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

using Stacks = absl::InlinedVector<Stack, 8>;

struct PileFall {
  Stacks stacks;
  bool affected = false;
  double probability = 0;
};

// What is still to be known about the stacks afterwards. The less, the fewer falls there are.
enum class Keeping : uint8_t { kAll, kNoMaterials, kOnlyClaims };

class PileFalls {
 public:
  PileFalls(Kinds& kinds, Effort& effort) : kinds_(kinds), effort_(effort), world_(kinds.world()) {}

  // The pile comes top first.
  const std::vector<PileFall>& Of(const Stacks& pile, Keeping keeping);
  // Appends what is kept of a stack, if anything.
  void Keep(Stack stack, Keeping keeping, Stacks& stacks);

 private:
  std::vector<PileFall> List(const Stacks& pile, Keeping keeping);
  void Feed(Material seed, const Stacks& pile,
            absl::FunctionRef<void(const Stacks&, double)> visit);

  Kinds& kinds_;
  Effort& effort_;
  World world_;
  absl::node_hash_map<std::pair<Stacks, Keeping>, std::vector<PileFall>> falls_;
};

}  // namespace polyrules::plan

#endif  // POLYRULES_CORE_ANALYSIS_PLAN_PILE_FALLS_H_
