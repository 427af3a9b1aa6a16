#include "core/rules/hero/doom.h"

#include <algorithm>

#include "core/rules/hero/death.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool IgnoresDeathMagic(const World& world) {
  return BodyIs(world, Trait::kNonliving) || BodyIs(world, Trait::kDemon);
}

// Returns the hit points that go with the maximum.
int LowerNaturalMaximum(int maximum, Play& play) {
  const int hp = play.hero.natural.hp;
  Set(BodyKind::kNatural, Stat::kMaxHp, maximum, Cause::kTouchOfDeath, play);
  Set(BodyKind::kNatural, Stat::kHp, std::min(hp, maximum), Cause::kTouchOfDeath, play);
  return hp - play.hero.natural.hp;
}

void DrainHeavily(Play& play) {
  const Hero& hero = play.hero;
  if (hero.form) return LoseHitPoints(hero.form->hp, Cause::kTouchOfDeath, play);
  const int damage = 50 + play.dice.Roll(8, 6);
  if (damage / 2 >= hero.natural.max_hp) {
    Die(Cause::kTouchOfDeath, play);
    return;
  }
  const int lost =
      LowerNaturalMaximum(std::max({hero.natural.max_hp - damage / 2, hero.level, 3}), play);
  LoseHitPoints(std::max(damage - lost, 1), Cause::kTouchOfDeath, play);
}

void DrainLightly(Play& play) {
  const Hero& hero = play.hero;
  const int damage = play.dice.Roll(8, 6);
  const int lost = LowerNaturalMaximum(std::max(hero.natural.max_hp - damage / 2, 1), play);
  LoseHitPoints(hero.form ? damage : std::max(damage - lost, 0), Cause::kTouchOfDeath, play);
}

void TouchWithDeath(Play& play) {
  const Hero& hero = play.hero;
  const DeathRules& rules = play.ruleset.hero.death;
  if (IgnoresDeathMagic(play.world) || (rules.angels_ignore_touch_of_death &&
                                        play.ruleset[hero.form_species()].symbol == kAngelClass))
    return play.Refuse(Reason::kImmune);
  if (hero.Has(Power::kMagicResistance)) return play.Refuse(Reason::kMagicResistance);
  if (hero.Has(Affliction::kHallucinating)) return play.Refuse(Reason::kNoEffect);
  switch (rules.touch_of_death) {
    case TouchOfDeath::kKills: Die(Cause::kTouchOfDeath, play); return;
    case TouchOfDeath::kDrainsOrEndsForm: return DrainHeavily(play);
    case TouchOfDeath::kDrainsALittle: return DrainLightly(play);
  }
}

void CutDown(bool is_immune, Play& play) {
  if (is_immune) return play.Refuse(Reason::kImmune);
  play.reprieve_is_open = HasReprieve(play.world);
  LoseHitPoints(play.hero.body().hp, Cause::kMonster, play);
  play.reprieve_is_open = false;
}

}  // namespace

void Perform(const KillHero& action, Play& play) {
  const Species& form = play.ruleset[play.hero.form_species()];
  switch (action.cause) {
    case Doom::kStoning: return Petrify(play);
    case Doom::kDeathRay:
      if (IgnoresDeathMagic(play.world)) return play.Refuse(Reason::kImmune);
      Die(Cause::kDeathRay, play);
      return;
    case Doom::kSickness: Die(Cause::kSickness, play); return;
    case Doom::kStarvation: Die(Cause::kStarvation, play); return;
    case Doom::kChoking: Die(Cause::kChoking, play); return;
    case Doom::kTouchOfDeath: return TouchWithDeath(play);
    case Doom::kBeheading:
      return CutDown(form.traits.HasAny({Trait::kNoHead, Trait::kNoncorporeal, Trait::kAmorphous}),
                     play);
    case Doom::kBisection: return CutDown(form.size >= Size::kLarge, play);
  }
}

}  // namespace polyrules
