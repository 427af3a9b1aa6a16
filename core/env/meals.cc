#include "core/env/meals.h"

#include <algorithm>

#include "core/rules/apply.h"
#include "core/rules/body.h"
#include "core/rules/hero/eating.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/load.h"

namespace polyrules::env {

Meal Meal::OfRation(const World& world) {
  const ObjectId ration = *world.ruleset->object_names.Find("food ration");
  return {{.type = ration, .material = world.MaterialOf(ration)}, 800, 5};
}

Meal Meal::OfCorpse(SpeciesId species, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  // Blood is a fifth of a corpse.
  const int parts = DietOf(world).Has(Diet::kBlood) ? 5 : 1;
  return {{.type = ruleset.known_objects.corpse, .species = species},
          ruleset[species].nutrition / parts,
          std::max(1, (3 + ruleset[species].weight / 64) / parts)};
}

int CountOutRations(World& world) {
  const ObjectId ration = Meal::OfRation(world).item.type;
  Hero& hero = world.hero;
  int64_t count = 0;
  std::erase_if(hero.pack, [&](const Item& item) {
    if (item.type != ration || item.slot != Slot::kNone || item.percent_eaten > 0) return false;
    count += item.quantity;
    hero.unlisted_weight = Bounded(hero.unlisted_weight + WeightOf(item, world));
    return true;
  });
  return Bounded(count);
}

int EatMeal(const Meal& meal, Play& play) {
  constexpr int kSatiatedAbove = 1000;
  Hero& hero = play.hero;
  if (meal.item.species != SpeciesId::kNone) {
    Apply(Eat{.corpse = meal.item.species}, play);
  } else {
    hero.unlisted_weight = std::max(0, hero.unlisted_weight - play.ruleset[meal.item.type].weight);
    // It comes into the pack only to be eaten.
    hero.pack.push_back(play.world.NewItem(meal.item.type));
    const ItemId id = hero.pack.back().id;
    Apply(Eat{.item = id}, play);
    std::erase_if(hero.pack, [id](const Item& item) { return item.id == id; });
  }
  if (hero.dead || hero.IsHelpless()) return 1;
  // Only a hero who began satiated can choke, and it heeds the warning.
  const int eaten = hero.nutrition > kSatiatedAbove
                        ? std::clamp(kFullNutrition - hero.nutrition, 0, meal.nutrition)
                        : meal.nutrition;
  SetNutrition(int64_t{hero.nutrition} + eaten, Cause::kEating, play);
  return eaten == meal.nutrition ? meal.turns : 1 + meal.turns * eaten / meal.nutrition;
}

}  // namespace polyrules::env
