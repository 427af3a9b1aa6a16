#pragma once

#include <vector>

#include "core/analysis/plan/objective.h"

namespace polyrules::plan {

// Reduces an item to a single unit, less all that neither a zap nor a want reads.
class Canonicaliser {
 public:
  Canonicaliser(const Ruleset& ruleset, const Objective& objective);

  Item operator()(const Item& item) const;

 private:
  const Ruleset& ruleset_;
  const Objective& objective_;
  std::vector<int> charges_;  // The thresholds that the wants set.
  std::vector<int> enchantments_;
  std::vector<SpeciesId> species_;
  std::vector<bool> may_be_wanted_;  // By type.
  ByClass<ObjectId> unwanted_{};
};

}  // namespace polyrules::plan
