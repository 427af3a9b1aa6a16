#pragma once

// What the Doppelganger's agent knows and may do, and the rule of thumb that goes by that.

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "core/env/fighter_ratings.h"

namespace polyrules::env {

struct DoppelgangerView {
  // The choices from kFirstForm on are the forms on offer.
  enum Choice : uint8_t { kFight, kRest, kEatRation, kEatCorpse, kChangeBack, kFirstForm };

  const World& world;  // It tells nothing that is hidden.
  FighterRating body;
  FighterRating foe;
  std::span<const FighterRating> forms;
  SpeciesId corpse{};
  int rations = 0;
  bool is_engaged = false;
};

// Fight in the strongest form, and have the energy for a fresh one before each fight.
uint8_t DoppelgangerRule(const DoppelgangerView& view, absl::FunctionRef<bool(size_t)> allows);

}  // namespace polyrules::env
