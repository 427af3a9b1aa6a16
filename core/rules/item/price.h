#pragma once

#include "core/state/world.h"

namespace polyrules {

// What a shop has asked for one unit, and how much of the rest of the reckoning is known.
struct AskingPrice {
  int zorkmids = 0;
  bool knows_enchantment = false;
  bool knows_charisma = false;
  bool knows_role = false;
};

// How well the price fits this item, if the hero hasn't identified it: 3 if that is what it plainly
// costs, 1 if it takes a surcharge, which one such item in four has, or a hidden enchantment, and
// else 0.
int FitOfPrice(const World& world, const Item& item, AskingPrice asked);

}  // namespace polyrules
