#include "core/env/pet_policies.h"

#include <algorithm>

namespace polyrules::env {

absl::StatusOr<const PetPolicy*> PetPolicies::From(const World& start, const StepBudget& budget) {
  // 64 MB, which is room for the task's own starts in every game.
  constexpr size_t kMostTransitions = 4'000'000;
  // The monsters tell most starts apart, and cost least to compare.
  const auto known = std::ranges::find_if(solved_, [&](const Solved& solved) {
    return solved.start.monsters == start.monsters && solved.start == start;
  });
  if (known != solved_.end()) return &known->policy;

  absl::StatusOr<PetPolicy> policy = PetPolicy::Solve(start, source_, values_, tries_, budget);
  if (!policy.ok()) return policy.status();
  size_t transitions = 0;
  for (const PetChain::State& state : policy->chain().states())
    transitions +=
        state.steps.size() + static_cast<size_t>(tries_) + sizeof(state) / sizeof(PetChain::Step);
  for (transitions_ += transitions; transitions_ > kMostTransitions && !solved_.empty();
       solved_.pop_front())
    transitions_ -= solved_.front().transitions;
  solved_.push_back({start, *std::move(policy), transitions});
  return &solved_.back().policy;
}

}  // namespace polyrules::env
