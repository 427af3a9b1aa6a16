#pragma once

// Change a pet again, or keep it as it is.

#include <memory>
#include <vector>

#include "core/env/task.h"
#include "core/state/actions.h"

namespace polyrules::env {

inline constexpr int kMostPetTries = 100;

struct PetPolymorphOptions {
  // Each episode starts with one of these. Each has one monster, which is tame and holds nothing.
  std::vector<World> starts;
  Source source = Source::kWand;
  int tries = 8;
  std::vector<int> values;  // By species: 0 to kHighestValue. A lost pet is worth nothing.
};

std::unique_ptr<Task> MakePetPolymorph(PetPolymorphOptions options);

}  // namespace polyrules::env
