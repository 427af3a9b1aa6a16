#include "core/state/world.h"

#include <algorithm>
#include <cassert>

namespace polyrules {

Pile& World::PileAt(int distance) {
  const auto found = std::ranges::find(piles, distance, &Pile::distance);
  assert(found != piles.end());
  return *found;
}

Item World::NewItem(ObjectId type) {
  last_id = static_cast<ItemId>(Index(last_id) + 1);
  return {.id = last_id, .type = type, .material = MaterialOf(type)};
}

Powers PowersOf(const Ruleset& ruleset, const Item& item) {
  Powers powers = ruleset[item.type].powers;
  if (item.scales != ObjectId::kNone) powers |= ruleset.melded_powers[Index(item.scales)];
  return powers;
}

void RefreshPowers(World& world) {
  const Ruleset& ruleset = *world.ruleset;
  Hero& hero = world.hero;
  Powers powers = hero.intrinsics;
  for (const auto* gifts : {&hero.role->powers_from_level, &hero.race->powers_from_level}) {
    for (const auto& [power, level] : *gifts) {
      if (hero.level >= level) powers.Add(power);
    }
  }
  for (const Item& item : hero.pack) {
    if (item.GivesPowers()) powers |= PowersOf(ruleset, item);
  }
  if (hero.form) {
    powers |= ruleset[hero.form->species].powers;
  } else if (ruleset.hero.natural_body_has_race_traits &&
             ruleset[hero.race->species].Is(Trait::kRegenerates)) {
    powers.Add(Power::kRegeneration);
  }
  if (world.polyinit != SpeciesId::kNone) powers.Add(Power::kUnchanging);
  hero.powers = powers;
}

}  // namespace polyrules
