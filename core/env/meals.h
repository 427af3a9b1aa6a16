#pragma once

// The Doppelganger's meals: `eat`, with the nutrition and the time that it leaves out.

#include "core/rules/play.h"

namespace polyrules::env {

struct Meal {
  static Meal OfRation(const World& world);
  static Meal OfCorpse(SpeciesId species, const World& world);

  Item item;
  int nutrition = 0;
  int turns = 0;
};

// What the hero has no more appetite at, and where the game warns of choking.
inline constexpr int kFullNutrition = 1500;

// Takes the food rations out of the pack, and returns how many there were. They weigh on the hero
// until they are eaten.
int CountOutRations(World& world);

// The hero can eat it. Returns the turns that it took, which have yet to pass.
int EatMeal(const Meal& meal, Play& play);

}  // namespace polyrules::env
