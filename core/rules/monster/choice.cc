#include "core/rules/monster/choice.h"

#include "core/rules/monster/generation.h"

namespace polyrules {
namespace {

bool IsAcceptable(SpeciesId id, const Monster& monster, const World& world) {
  const Species& species = (*world.ruleset)[id];
  if (id == SpeciesId::kNone || world.genocided.Has(id) || species.Is(Trait::kPlaceholder)) {
    return false;
  }
  if (species.Is(Trait::kPlayerMonster)) return true;
  if (world.ruleset->monsters.humans_are_acceptable) {
    return id == monster.true_species || !species.Is(Trait::kNoPolymorph);
  }
  return !species.Is(Trait::kNoPolymorph) && !species.Is(Trait::kHuman);
}

SpeciesId GeneralDraw(const Monster& monster, Play& play) {
  const Tickets ordinary = play.ruleset.lotteries.ordinary.tickets();
  if (!play.ruleset.monsters.draws_are_capped) return play.dice.Pick<SpeciesId>(ordinary);
  const int ceiling = DifficultyCeiling(play.world);
  const auto suits = [&](SpeciesId id) {
    return play.ruleset[id].difficulty <= ceiling && IsAcceptable(id, monster, play.world);
  };
  return play.dice.PickWhere<SpeciesId>(ordinary, suits)
      .value_or(play.ruleset.known_species.acid_blob);
}

// The first of some draws that passes a test, or else a general draw.
template <typename Test>
SpeciesId Prefer(const Lottery& lottery, int tries, Test test, const Monster& monster, Play& play) {
  const SpeciesDraw draw = play.dice.FirstAccepted(tries, [&] {
    const auto id = play.dice.Pick<SpeciesId>(lottery.tickets());
    return SpeciesDraw{id, test(play.ruleset[id])};
  });
  return draw.accepted ? draw.value : GeneralDraw(monster, play);
}

SpeciesId Animal(const Monster& monster, Play& play) {
  const int ceiling = DifficultyCeiling(play.world);
  const auto within_reach = [&](const Species& species) {
    return !play.ruleset.monsters.draws_are_capped || species.difficulty <= ceiling;
  };
  return Prefer(play.ruleset.lotteries.animals, 19, within_reach, monster, play);
}

SpeciesId Humanoid(const Monster& monster, Play& play) {
  const auto is_legal_humanoid = [](const Species& species) {
    return species.Is(Trait::kHumanoid) && !species.Is(Trait::kNoPolymorph);
  };
  return Prefer(play.ruleset.lotteries.ordinary, 5, is_legal_humanoid, monster, play);
}

// One that is nearly as difficult as `yardstick` may step down to its younger form.
SpeciesId Nasty(SpeciesId yardstick, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const auto id = play.dice.Pick<SpeciesId>(ruleset.lotteries.nasties.tickets());
  const Species& nasty = ruleset[id];
  const bool steps_down = ruleset.monsters.nasties_step_down &&
                          (play.world.genocided.Has(id) || nasty.Is(Trait::kGehennomOnly) ||
                           nasty.difficulty >= ruleset[yardstick].difficulty - 1);
  const SpeciesId lesser = nasty.baby_form;
  const bool can = lesser != SpeciesId::kNone && !play.world.genocided.Has(lesser) &&
                   !ruleset[lesser].Is(Trait::kJuvenile);
  return steps_down && can ? lesser : id;
}

SpeciesId DoppelgangerCandidate(const Monster& monster, Play& play) {
  Dice& dice = play.dice;
  if (dice.Happens(OneIn(7))) return Nasty(play.ruleset.known_species.jabberwock, play);
  if (dice.Happens(Chance(2, 3))) {
    return dice.Pick<SpeciesId>(play.ruleset.lotteries.player_monsters.tickets());
  }
  if (!play.ruleset.monsters.doppelgangers_prefer_humanoids) return GeneralDraw(monster, play);
  if (dice.Happens(Chance(2, 3))) return Humanoid(monster, play);
  // A quest guardian, and none is acceptable.
  return dice.Happens(OneIn(14)) ? GeneralDraw(monster, play) : SpeciesId::kNone;
}

SpeciesId Candidate(const Monster& monster, Influences influences, Play& play) {
  const KnownSpecies& known = play.ruleset.known_species;
  const SpeciesId kind = monster.true_species;
  if (!monster.IsShifter() && influences.dragon != SpeciesId::kNone) return influences.dragon;
  if (IsVampireShifter(play.ruleset, monster)) return DrawVampireShape(monster, influences, play);
  if (kind == known.doppelganger) return DoppelgangerCandidate(monster, play);
  if (kind == known.chameleon && play.dice.Happens(OneIn(3))) return Animal(monster, play);
  if (kind == known.sandestin && play.dice.Happens(Chance(6, 7))) return Nasty(known.archon, play);
  return GeneralDraw(monster, play);
}

}  // namespace

bool IsVampireShifter(const Ruleset& ruleset, const Monster& monster) {
  return ruleset[monster.true_species].Is(Trait::kVampire);
}

SpeciesId DrawFogOrBat(Play& play) {
  const KnownSpecies& known = play.ruleset.known_species;
  return play.dice.Happens(OneIn(4)) ? known.fog_cloud : known.vampire_bat;
}

SpeciesId DrawVampireShape(const Monster& monster, Influences influences, Play& play) {
  const KnownSpecies& known = play.ruleset.known_species;
  const SpeciesId kind = monster.true_species;
  if (kind == known.vlad && influences.holds_candelabrum) return kind;
  const bool wolf = kind != known.vampire && play.dice.Happens(OneIn(kind == known.vlad ? 3 : 10));
  const SpeciesId shape = wolf ? known.wolf : DrawFogOrBat(play);
  if (!play.ruleset.monsters.vampires_may_draw_true_species) return shape;
  return play.world.genocided.Has(shape) || (monster.species != kind && play.dice.Happens(OneIn(4)))
             ? kind
             : shape;
}

SpeciesId DrawForm(const Monster& monster, Influences influences, Play& play) {
  const SpeciesDraw draw = play.dice.FirstAccepted(play.ruleset.monsters.tries, [&] {
    const SpeciesId id = Candidate(monster, influences, play);
    return SpeciesDraw{id, IsAcceptable(id, monster, play.world)};
  });
  return draw.accepted ? draw.value : SpeciesId::kNone;
}

}  // namespace polyrules
