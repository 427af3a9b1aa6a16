#pragma once

#include <vector>

#include "core/state/world.h"

namespace polyrules {

// What a pet of one species is good for.
struct PetUses {
  std::vector<Slot> armor_slots;  // In which it puts on ordinary armour.
  bool wields = false;
  bool can_be_ridden = false;
  bool moves = false;
};

PetUses UsesOfPet(const Ruleset& ruleset, const Monster& pet);

}  // namespace polyrules
