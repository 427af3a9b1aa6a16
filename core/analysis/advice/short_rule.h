#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/advice/pet_policy.h"

namespace polyrules {

// A policy's choices with some tries left, as a bound on the pet's value with the fewest
// exceptions. Those are states of the chain, and final ones are left out.
struct ShortRule {
  std::optional<double> keep_from;  // Nothing if the rule is to change all.
  std::vector<uint32_t> also_kept;
  std::vector<uint32_t> also_changed;
};

ShortRule RuleInShort(const PetPolicy& policy, int tries_left);

}  // namespace polyrules
