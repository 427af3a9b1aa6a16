#include "core/rules/item/species.h"

#include "core/rules/monster/generation.h"

namespace polyrules {
namespace {

SpeciesId OrGeneric(SpeciesDraw draw) { return draw.accepted ? draw.value : SpeciesId::kNone; }

SpeciesId FigurineSpecies(Play& play) {
  const Range harder = play.ruleset.items.figurines_are_harder ? Range{5, 10} : Range{};
  const auto draw = [&] {
    const SpeciesId pick = SpeciesForItem(play, harder);
    return SpeciesDraw{pick, !play.ruleset[pick].Is(Trait::kHuman)};
  };
  return play.dice.FirstAccepted(31, draw).value;
}

SpeciesId TinnedMeat(Play& play) {
  return OrGeneric(play.dice.FirstAccepted(200, [&] {
    const SpeciesId meat = play.ruleset[SpeciesForItem(play)].meat;
    const Species& species = play.ruleset[meat];
    return SpeciesDraw{meat, species.nutrition > 0 && !species.Is(Trait::kNoCorpse) &&
                                 !play.world.genocided.Has(meat)};
  }));
}

// Whether a candidate yields an egg, and of which species.
SpeciesDraw EggOf(SpeciesId candidate, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const KnownSpecies& known = ruleset.known_species;
  SpeciesId grown = candidate == known.scorpius ? known.scorpion : candidate;
  if (ruleset[grown].grown_form != SpeciesId::kNone) grown = ruleset[grown].grown_form;
  const Species& species = ruleset[grown];
  const bool lays =
      grown == known.killer_bee || grown == known.gargoyle || species.Is(Trait::kLaysEggs);
  const bool dead = play.world.genocided.Has(grown) || play.world.genocided.Has(species.baby_form);
  return {grown, lays && !dead &&
                     (species.commoner == SpeciesId::kNone || play.dice.Happens(kNobleEggOdds))};
}

}  // namespace

void RollSpecies(Item& item, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  if (item.type == known.statue) {
    item.species = SpeciesForItem(play);
  } else if (item.type == known.figurine) {
    item.species = FigurineSpecies(play);
  } else if (item.type == known.tin) {
    item.spinach = play.dice.Happens(OneIn(play.ruleset.items.spinach_one_in));
    if (!item.spinach) item.species = TinnedMeat(play);
  } else if (play.dice.Happens(OneIn(3))) {
    item.species =
        OrGeneric(play.dice.FirstAccepted(200, [&] { return EggOf(SpeciesForItem(play), play); }));
  }
}

void RollHeroEgg(Item& egg, Play& play) {
  const int rows = static_cast<int>(play.ruleset.species.size()) - 1;
  // Whether it stays the hero's decides what it can become next, so this is never skipped.
  egg.species = OrGeneric(play.dice.FirstAccepted(
      100, [&] { return EggOf(static_cast<SpeciesId>(play.dice.Between(1, rows)), play); }));
  egg.laid_by_hero = egg.species != SpeciesId::kNone;
}

}  // namespace polyrules
