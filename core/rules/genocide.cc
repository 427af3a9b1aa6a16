#include "core/rules/genocide.h"

#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/stats.h"
#include "core/rules/monster/death.h"

namespace polyrules {
namespace {

bool IsOwnKind(SpeciesId species, const Hero& hero) {
  return species == hero.role->species || species == hero.role->female_species ||
         species == hero.race->species;
}

void StrikeHero(SpeciesId victim, Play& play) {
  const Hero& hero = play.hero;
  const bool in_that_form = hero.form_species() == victim;
  if (victim == play.ruleset.known_species.green_slime &&
      play.ruleset.hero.death.sliming_can_be_permanent) {
    SetAffliction(Affliction::kSliming, 0, Cause::kGenocide, play);
  }
  if (IsOwnKind(victim, hero) || (in_that_form && hero.Has(Power::kUnchanging))) {
    Set(BodyKind::kNatural, Stat::kHp, -1, Cause::kGenocide, play);
    if (!hero.form || in_that_form) Die(Cause::kGenocide, play);
  } else if (in_that_form) {
    ChangeBack(Cause::kGenocide, play);
  }
}

}  // namespace

void Perform(const Genocide& action, Play& play) {
  const SpeciesId victim = action.species;
  const Hero& hero = play.hero;
  if (play.world.genocided.Has(victim)) return play.Refuse(Reason::kGenocided);
  if (!play.ruleset[victim].Is(Trait::kGenocidable) && !IsOwnKind(victim, hero)) {
    return play.Refuse(Reason::kNotGenocidable);
  }

  // A shifted vampire first returns to the species that it remembers.
  const SpeciesId vampire = hero.form ? hero.form->vampire_species : SpeciesId::kNone;
  if (vampire != SpeciesId::kNone && (victim == vampire || victim == hero.form->species) &&
      !hero.Has(Power::kUnchanging)) {
    TakeForm(vampire, {Cause::kGenocide}, play);
  }
  if (hero.dead) return;
  play.world.genocided.Add(victim);
  play.Tell(SpeciesGenocided{victim});
  StrikeHero(victim, play);
  if (!hero.dead) WipeOut(victim, play);
}

}  // namespace polyrules
