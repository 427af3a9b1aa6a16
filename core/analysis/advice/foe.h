#pragma once

#include <vector>

#include "core/state/world.h"

// The monster against which forms are rated.

namespace polyrules {

inline constexpr int kMostFoeHp = 10'000;

struct Foe {
  Monster monster;
  std::vector<Item> belongings;
};

// As the game would make one here, with its mean hit points.
Foe FoeOfSpecies(SpeciesId species, const World& world);

// A species with no resistance or weakness, as hard as the hardest that appear here and armoured
// like the rest. It has hit points enough to tell strong forms apart.
Foe TypicalFoe(const World& world);

Foe FoeInWorld(MonsterIndex index, const World& world);

// Puts it beside the hero, as the world's last monster.
MonsterIndex Introduce(const Foe& foe, World& world);

}  // namespace polyrules
