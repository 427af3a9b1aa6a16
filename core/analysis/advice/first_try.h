#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/advice/pet_policy.h"
#include "core/analysis/odds/odds.h"

namespace polyrules {

// What one try may cost, by the full rules and over all that is unknown.
struct FirstTry {
  Figure death;
  std::vector<PetOutlook::Gear> gear;  // For each piece of the chain's.
  uint64_t trials = 0;                 // If any were sampled.
};

// The scenario's one action is the try. `question` and failures are as for AssessRisk.
absl::StatusOr<FirstTry> AssessFirstTry(const PetChain& chain, const Scenario& scenario,
                                        OddsQuestion question);

}  // namespace polyrules
