#include "core/rules/item/golem.h"

#include <algorithm>
#include <vector>

#include "core/rules/item/stack.h"
#include "core/rules/monster/generation.h"

namespace polyrules {
namespace {

// The monster that rises in place of a genocided golem.
SpeciesId Substitute(bool pile_has_boulder, Play& play) {
  const auto draw = [&] {
    const SpeciesId id = RandomMonster(play);
    const Species& species = play.ruleset[id];
    const bool passes =
        !pile_has_boulder || species.Is(Trait::kThrowsBoulders) || species.Is(Trait::kPhases);
    const bool fits =
        passes && (species.symbol != kSeaMonsterClass || play.dice.Happens(OneIn(13)));
    return Draw<SpeciesId>{id, fits || id == SpeciesId::kNone};
  };
  return play.dice.FirstAccepted(51, draw).value;
}

void Consume(std::vector<Item>& items, Material seed, int appetite, Play& play) {
  auto kept = items.begin();
  for (const Item& item : items) {
    if (appetite > 0 && CanBeConsumed(play.ruleset, item) &&
        (item.material == seed) != play.dice.Happens(WhimOdds(appetite))) {
      play.Tell(ItemConsumed{RefTo(item)});
      appetite -= item.quantity;
    } else {
      *kept++ = item;
    }
  }
  items.erase(kept, items.end());
}

}  // namespace

Riser RollRiser(Material seed, bool pile_has_boulder, Play& play) {
  const auto golem =
      play.dice.Pick<SpeciesId>(play.ruleset.lotteries.golems[Index(seed)].tickets());
  const SpeciesId species =
      play.world.genocided.Has(golem) ? Substitute(pile_has_boulder, play) : golem;
  Riser riser{.appetite = play.ruleset[golem].weight};
  if (species != SpeciesId::kNone) riser.monster = NewMonster(species, play);
  return riser;
}

bool CanBeConsumed(const Ruleset& ruleset, const Item& item) {
  return !IsIndestructible(ruleset, item) && item.type != ruleset.known_objects.scroll_of_mail;
}

void RaiseGolem(Material seed, Pile& pile, Play& play) {
  std::vector<Item>& items = pile.items;
  if (items.empty() ||
      (items.size() < kFewestUnitsForGolem && items[0].quantity < kFewestUnitsForGolem)) {
    return;
  }
  const bool has_boulder =
      std::ranges::count(items, play.ruleset.known_objects.boulder, &Item::type) > 0;
  const Riser riser = RollRiser(seed, has_boulder, play);
  if (IsOccupied(play.world, pile.distance)) {
    play.Refuse(Reason::kSquareTaken);
  } else if (riser.monster) {
    std::vector<Monster>& monsters = play.world.monsters;
    play.Tell(GolemRose{pile.distance, static_cast<MonsterIndex>(monsters.size()), *riser.monster});
    monsters.push_back(*riser.monster);
    if (play.risen.count++ == 0) play.risen.first = riser.monster->species;
  }
  Consume(items, seed, riser.appetite, play);
}

}  // namespace polyrules
