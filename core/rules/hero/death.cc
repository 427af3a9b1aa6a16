#include "core/rules/hero/death.h"

#include <algorithm>

#include "core/rules/hero/form.h"
#include "core/rules/hero/life_saving.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

void Perish(Cause cause, Play& play) {
  play.hero.dead = true;
  play.Tell(HeroDied{cause});
}

// SLASH'EM's price for a form that a monster or an explosion killed.
void PayPenalty(Play& play) {
  const Hero& hero = play.hero;
  if (!hero.Has(Power::kControl) && !play.dice.Happens(OneIn(3))) return;
  const int level = play.ruleset[hero.form->species].level;
  Set(BodyKind::kNatural, Stat::kHp, hero.natural.hp - level, Cause::kPenalty, play);
  Set(BodyKind::kNatural, Stat::kMaxHp, std::max(1, hero.natural.max_hp - level), Cause::kPenalty,
      play);
}

void LoseForm(Cause cause, Play& play) {
  const Hero& hero = play.hero;
  if (play.ruleset.hero.death.changing_back_hurts &&
      (cause == Cause::kMonster || cause == Cause::kExplosion)) {
    PayPenalty(play);
  }
  if (hero.Has(Power::kUnchanging) && (!Die(cause, play) || hero.form->hp > 0)) return;
  ChangeBack(Cause::kHitPointLoss, play);
}

bool LivesOnAsSlime(Play& play) {
  const Hero& hero = play.hero;
  const SpeciesId slime = play.ruleset.known_species.green_slime;
  if (hero.form_species() != slime || hero.Has(Power::kUnchanging) ||
      play.world.genocided.Has(slime) || !play.dice.Happens(OneIn(2))) {
    return false;
  }
  play.Tell(LifeSaved{Cause::kSliming, Cause::kSliming});
  SetIntrinsic(Power::kUnchanging, true, Cause::kSliming, play);
  Set(BodyKind::kNatural, Stat::kHp, hero.natural.max_hp, Cause::kSliming, play);
  Set(BodyKind::kForm, Stat::kHp, hero.form->max_hp, Cause::kSliming, play);
  return true;
}

}  // namespace

void LoseHitPoints(int amount, Cause cause, Play& play) {
  Hero& hero = play.hero;
  if (!hero.form && cause != Cause::kExplosion)
    Set(Stat::kHpBeforeDamage, hero.natural.hp, cause, play);
  Set(Stat::kHp, int64_t{hero.body().hp} - amount, cause, play);
  if (hero.body().hp > 0) return;
  if (hero.form) return LoseForm(cause, play);
  if (play.reprieve_is_open && !std::exchange(hero.reprieve_used, true)) {
    play.Tell(LifeSaved{cause, Cause::kReprieve});
    return Set(Stat::kHp, 1, Cause::kReprieve, play);
  }
  Die(cause, play);
}

bool HasReprieve(const World& world) {
  const Body& natural = world.hero.natural;
  return world.ruleset->hero.death.has_reprieve && int64_t{natural.hp} * 100 / natural.max_hp > 90;
}

bool Die(Cause cause, Play& play) {
  if (SaveLife(cause, play)) return true;
  if (cause == Cause::kSliming && play.ruleset.hero.death.sliming_can_be_permanent &&
      LivesOnAsSlime(play)) {
    return true;
  }
  Perish(cause, play);
  return false;
}

bool TurnsToStoneGolem(const World& world, SpeciesId species) {
  return (*world.ruleset)[species].Is(Trait::kGolem) &&
         !world.genocided.Has(world.ruleset->known_species.stone_golem);
}

void Petrify(Play& play) {
  if (play.hero.Has(Power::kStoningResistance)) return play.Refuse(Reason::kImmune);
  if (TurnsToStoneGolem(play.world, play.hero.form_species())) {
    TakeForm(play.ruleset.known_species.stone_golem, {Cause::kStoning}, play);
  } else {
    Die(Cause::kStoning, play);
  }
}

void TouchPetrifier(Play& play) {
  const int turns = play.ruleset.hero.death.touch_starts_stoning;
  if (turns == 0 || TurnsToStoneGolem(play.world, play.hero.form_species())) return Petrify(play);
  if (!play.hero.Has(Affliction::kStoning)) {
    SetAffliction(Affliction::kStoning, turns, Cause::kStoning, play);
  }
}

void TurnToSlime(Play& play) {
  const HeroRules& rules = play.ruleset.hero;
  const SpeciesId slime = play.ruleset.known_species.green_slime;
  if (rules.time.sliming_gives_the_form) {
    TakeForm(slime, {.cause = Cause::kSliming, .even_if_genocided = true}, play);
  }
  if (play.hero.dead || !Die(Cause::kSliming, play)) return;
  if (rules.time.sliming_gives_the_form && !rules.death.sliming_can_be_permanent &&
      play.world.genocided.Has(slime)) {
    Perish(Cause::kGenocide, play);
  }
}

void Perform(const HurtHero& action, Play& play) {
  constexpr std::array kCauses = {Cause::kMonster, Cause::kExplosion, Cause::kDamage};
  LoseHitPoints(action.amount, kCauses[Index(action.cause)], play);
}

}  // namespace polyrules
