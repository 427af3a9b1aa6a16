#include "core/rules/hero/meat.h"

#include <algorithm>

#include "core/rules/conduct.h"
#include "core/rules/hero/alignment.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/eating.h"
#include "core/rules/hero/gift.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/rotten.h"
#include "core/rules/hero/sources.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

// A werecreature dies as a human, whichever variant a corpse is said to be of.
SpeciesId MeatOf(SpeciesId id, const Ruleset& ruleset) {
  const Species& species = ruleset[id];
  return species.beast == id && species.other_variant != SpeciesId::kNone ? species.other_variant
                                                                          : id;
}

void Remember(SpeciesId species, Play& play) {
  auto& eaten = play.hero.eaten;
  auto entry = std::ranges::lower_bound(eaten, species, {}, &std::pair<SpeciesId, int>::first);
  if (entry == eaten.end() || entry->first != species) entry = eaten.insert(entry, {species, 0});
  entry->second = std::min(entry->second + 1, kMostTimesEaten);
  play.Tell(SpeciesEaten{species});
}

void BreakVows(const Species& meat, Play& play) {
  constexpr int kSatiated = 1000;
  const Hero& hero = play.hero;
  if (hero.Is(Nature::kMonk) && !meat.Is(Trait::kVegetarian))
    AdjustAlignment(-1, Cause::kEating, play);
  const bool sworn =
      hero.Is(Nature::kPaladin) ||
      (hero.Is(Nature::kKnight) && PresentAlignment(play.world) == Alignment::kLawful);
  if (play.ruleset.hero.meals.gluttony_shames_knights && sworn && hero.nutrition > kSatiated) {
    AdjustAlignment(-3, Cause::kEating, play);
  }
}

// Says whether acid or poison applied, even to a hero who resists the poison.
bool Disagrees(const Species& meat, Play& play) {
  const Hero& hero = play.hero;
  if (meat.Is(Trait::kAcidic) && !hero.Has(Power::kAcidResistance)) {
    LoseHitPoints(play.dice.Roll(1, 15), Cause::kAcid, play);
    return true;
  }
  if (!meat.Is(Trait::kPoisonous) || !play.dice.Happens(Chance(4, 5))) return false;
  if (hero.Has(Power::kPoisonResistance)) return true;
  LoseStrength(play.dice.Roll(1, 4), Cause::kPoison, play);
  if (!hero.dead) LoseHitPoints(play.dice.Roll(1, 15), Cause::kPoison, play);
  return true;
}

bool IsOfFormsRace(SpeciesId meat, const World& world) {
  using enum Trait;
  const Ruleset& ruleset = *world.ruleset;
  if (!world.hero.form) return false;
  const SpeciesId own = world.hero.form->species;
  for (const Trait race : {kHuman, kElf, kDwarf, kGnome, kOrc, kGiant, kGolem, kMindFlayer}) {
    if (ruleset[own].Is(race)) return ruleset[meat].Is(race);
  }
  const auto grown = [&](SpeciesId id) {
    while (ruleset[id].grown_form != SpeciesId::kNone) id = ruleset[id].grown_form;
    return id;
  };
  return grown(own) == grown(meat);
}

void EatKin(SpeciesId meat, Play& play) {
  const Hero& hero = play.hero;
  const MealRules& rules = play.ruleset.hero.meals;
  const bool of_beast = hero.IsLycanthropic() && play.ruleset[meat].beast == hero.beast;
  if (!IsKin(play.world, meat) &&
      !(rules.form_has_kin && (of_beast || IsOfFormsRace(meat, play.world))))
    return;
  if (!hero.Is(Nature::kCannibal)) {
    SetIntrinsic(Power::kAggravateMonster, true, Cause::kCannibalism, play);
    ChangeLuck(-play.dice.Between(2, 5), Cause::kCannibalism, play);
  } else if (const Alignment side = PresentAlignment(play.world);
             rules.cannibals_feel_it && side != Alignment::kNeutral) {
    AdjustAlignment((side == Alignment::kLawful) == hero.Is(Nature::kCaveman) ? 1 : -1,
                    Cause::kCannibalism, play);
  }
}

bool CanBeSlimed(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  return !hero.Has(Affliction::kSliming) && !hero.Has(Power::kUnchanging) &&
         !BodyIs(world, Trait::kFlaming) &&
         hero.form_species() != ruleset.known_species.green_slime &&
         !(ruleset.hero.meals.ghosts_resist_slime && BodyIs(world, Trait::kNoncorporeal));
}

// Says whether the meal goes on.
bool TakeFirstBite(SpeciesId id, Play& play) {
  const Hero& hero = play.hero;
  const KnownSpecies& known = play.ruleset.known_species;
  const Species& meat = play.ruleset[id];
  EatKin(id, play);
  if (meat.Is(Trait::kRider)) {
    Die(Cause::kEating, play);
    return false;
  }
  if ((meat.Is(Trait::kPetrifies) || id == known.medusa) && !hero.Has(Power::kStoningResistance)) {
    TouchPetrifier(play);
    if (hero.dead || !(hero.Has(Power::kStoningResistance) || hero.Has(Affliction::kStoning)))
      return false;
  }
  if (id == known.green_slime) SwallowSlime(play);
  if (meat.Is(Trait::kAcidic) || id == known.lizard)
    SetAffliction(Affliction::kStoning, 0, Cause::kEating, play);
  return true;
}

void FinishMeat(SpeciesId id, Play& play) {
  const Species& meat = play.ruleset[id];
  const bool mimics =
      meat.symbol == kMimicClass && play.ruleset[play.hero.form_species()].symbol != kMimicClass;
  if (mimics && play.ruleset.hero.meals.mimics_break_conduct &&
      !play.hero.Has(Power::kUnchanging)) {
    Break(Conduct::kPolyselfless, play);
  }
  if (meat.Is(Trait::kCorpsePolymorphsHero)) return Perform(PolymorphSelf{Source::kCorpse}, play);
  if (!meat.Is(Trait::kOwnAfterEffect)) Convey(id, play);
}

}  // namespace

void SwallowSlime(Play& play) {
  if (!CanBeSlimed(play.world)) return;
  SetAffliction(Affliction::kSliming, play.ruleset.hero.meals.sliming_turns, Cause::kEating, play);
}

void EatCorpse(SpeciesId species, Buc buc, Play& play) {
  const Hero& hero = play.hero;
  const SpeciesId flesh = MeatOf(species, play.ruleset);
  const Species& meat = play.ruleset[flesh];
  const bool drains = DietOf(play.world).Has(Diet::kBlood);
  BreakVows(meat, play);
  const bool passes_out = !Disagrees(meat, play) && !meat.Is(Trait::kNeverRots) &&
                          IsRotten(buc, play) && SufferRottenMeal(play);
  if (hero.dead) return;
  if (!passes_out || play.ruleset.hero.meals.passing_out_is_remembered) Remember(species, play);
  if (passes_out || !TakeFirstBite(flesh, play)) return;
  if (!drains || (hero.race->kin == Trait::kVampire && play.dice.Happens(OneIn(5))))
    FinishMeat(flesh, play);
}

void EatTin(SpeciesId species, Play& play) {
  const SpeciesId flesh = MeatOf(species, play.ruleset);
  BreakVows(play.ruleset[flesh], play);
  Remember(species, play);
  if (TakeFirstBite(flesh, play)) FinishMeat(flesh, play);
}

}  // namespace polyrules
