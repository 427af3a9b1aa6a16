#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/advice/figure.h"
#include "core/analysis/odds/odds.h"
#include "core/state/actions.h"

namespace polyrules {

// What a scenario's actions may cost the hero. The schema's advice.proto describes each figure.

struct EquipmentRisk {
  size_t index = 0;  // In the pack at the start.
  Figure destroyed;
  Figure dropped;
  Figure removed;
  Figure merged;
  Figure lost;
  std::vector<std::pair<ObjectId, Figure>> changes;
};

struct CommandCost {
  Figure expected;
  int least = 0;
  int most = 0;
};

struct HeroRisk {
  Figure death;
  Figure stoning;
  Figure new_form;
  Figure level_lost;
  Figure no_hands;
  Figure cannot_wield;
  Figure burdened;
  Figure overloaded;
  Figure any_destroyed;
  Figure any_lost;
  Figure blind;
  Figure slowed;
  Figure unhorsed;
  Figure worse_armored;
  Figure refused;
  Figure weak;
  Figure fainting;
  Figure starved;
  Figure choice_of_form;
  CommandCost energy;
  CommandCost nutrition;
  std::vector<std::pair<Reason, Figure>> refusals;  // Likeliest first.
  std::vector<std::pair<SpeciesId, Figure>> forms;  // The new ones, likeliest first.
  std::vector<EquipmentRisk> equipment;
  uint64_t trials = 0;  // Behind the figures that have an interval.
};

// The scenario has one action. `question` gives the seed, budget and interrupt. Fails as
// ComputeOdds does.
absl::StatusOr<HeroRisk> AssessRisk(const Scenario& scenario, OddsQuestion question = {});

// The chance that a tally had any of the values from `least` to `most`.
Figure ChanceOf(const TallyOdds& odds, uint64_t trials, int64_t least, int64_t most);

}  // namespace polyrules
