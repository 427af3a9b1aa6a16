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

bool IsOccupied(const World& world, int distance) {
  return std::ranges::any_of(world.monsters, [&](const Monster& monster) {
    return monster.IsInTheWay() && monster.distance == distance;
  });
}

std::optional<MonsterIndex> SteedOf(const World& world) {
  const auto steed = std::ranges::find_if(world.monsters, &Monster::ridden);
  if (steed == world.monsters.end()) return std::nullopt;
  return static_cast<MonsterIndex>(steed - world.monsters.begin());
}

bool HasAmulet(const World& world) {
  return std::ranges::count(world.hero.pack, world.ruleset->known_objects.amulet_of_yendor,
                            &Item::type) > 0;
}

Alignment PresentAlignment(const World& world) {
  const Hero& hero = world.hero;
  if (!hero.Wears(world.ruleset->known_objects.helm_of_opposite_alignment)) return hero.alignment;
  if (hero.alignment == Alignment::kNeutral) return hero.helm_alignment;
  return hero.alignment == Alignment::kLawful ? Alignment::kChaotic : Alignment::kLawful;
}

bool AwaitsHelmAlignment(const World& world) {
  const Hero& hero = world.hero;
  return hero.alignment == Alignment::kNeutral && hero.helm_alignment == Alignment::kNeutral &&
         hero.Wears(world.ruleset->known_objects.helm_of_opposite_alignment);
}

void RefreshPowers(World& world) {
  const Ruleset& ruleset = *world.ruleset;
  Hero& hero = world.hero;
  Powers powers = PowersOfOrigin(hero);
  powers |= hero.intrinsics;
  for (const Item& item : hero.pack) {
    if (item.GivesPowers()) powers |= PowersOf(ruleset, item);
    if (item.IsArtifact()) powers |= ArtifactPowers(ruleset, item);
  }
  for (const auto& [affliction, power] : kPassingPowers) {
    if (hero.Has(affliction)) powers.Add(power);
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
