#pragma once

#include <array>
#include <cstdint>

#include "absl/status/statusor.h"
#include "core/analysis/advice/figure.h"
#include "core/env/stash/tables.h"

namespace polyrules::env::stash {

inline constexpr int kSureDeath = 1000;

// The chance, out of kSureDeath, that a hero dies fighting the golem that a stack seeds.
struct Risks {
  std::array<int16_t, kMaterialNames.size()> by_material{};
  std::array<int16_t, kMostGuises + 1> by_guise{};  // The mean, for a stack that isn't identified.

  void AverageOverGuises(const Tables& tables);
};

// By the planner's rating of a fight to the end.
absl::StatusOr<Risks> RateRisks(const World& world, const Tables& tables, const StepBudget& budget);

}  // namespace polyrules::env::stash
