#pragma once

// A user's start of PetPolymorph. The best policy is solved from it, so a snapshot carries it too.

#include <memory>
#include <optional>

#include "core/env/hidden_facts.h"
#include "core/env/task.h"

namespace polyrules::env {

struct PetStart {
  // The scenario has one monster, the pet, and nothing on the floor.
  static PetStart Of(const Scenario& scenario, int tries);

  // Adds the pet as it began to the stored world, as a second monster, and numbers to its numbers.
  void Store(StoredEpisode& stored) const;
  // Takes all that off again, leaving `kept` numbers. Nothing if Store didn't write it.
  static std::optional<PetStart> Take(StoredEpisode& stored, size_t kept);

  HiddenFacts hidden;
  World guess;                    // It tells nothing that is hidden.
  bool has_exact_steps = false;   // Nothing hidden bears on a try.
  bool has_exact_values = false;  // And the pet's chain has all that bears on later ones.
};

}  // namespace polyrules::env
