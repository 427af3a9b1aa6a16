#pragma once

#include <cstdint>

#include "core/state/world.h"

namespace polyrules {

// What a form does for the hero. The schema's advice.proto describes each.
enum class Feature : uint8_t {
  kHands,
  kWields,
  kAllArmor,
  kKeepsArmor,
  kCarriesAsMuch,
  kUnencumbered,
  kFlies,
  kSwims,
  kPhases,
  kEggs,
  kCuresStoning,
  kCuresSliming,
  kCuresSickness,
  kShedsBall,
  kHorn,
  kSees,
  kTwoWeapons,
  kRides,
  kDigs,
  kTeleports,
  kTeleportControl,
  kRegenerates,
  kNeedsNoAir,
  kNeedsNoFood,
  kEatsMetal,
  kBreathes,
  kSpits,
  kGazes,
  kExplodes,
  kHides,
  kSpinsWebs,
  kSummons,
  kMindBlast,
  kShrieks,
  kMultiplies,
  kShapeshifts,
  kCharms,
};

// Those that follow from the tables and the hero's role and race, with no rule to try.
EnumSet<Feature> FeaturesOfSpecies(SpeciesId id, const World& world);

}  // namespace polyrules
