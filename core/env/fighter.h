#pragma once

// The Doppelganger task's own model of a fight. It takes the species' attacks, speed and armour
// from the tables, and is not the games' combat.

#include <vector>

#include "core/catalog/species.h"
#include "core/chance/dice.h"

namespace polyrules::env {

struct Fighter {
  struct Blow {
    int dice = 0;
    int sides = 0;
  };

  // Every attack but a passive one does its dice of plain damage.
  static Fighter Of(const Species& species);
  // A hero in the natural body, with a plain weapon and light armour.
  static Fighter Natural(int level);

  // In one turn, if every blow lands.
  double MeanDamage() const;
  // What it does in one turn.
  int Strike(const Fighter& target, Dice& dice) const;

  std::vector<Blow> blows;
  int level = 0;
  int speed = 0;
  int armor_class = 0;
};

}  // namespace polyrules::env
