#include "core/rules/monster/steed.h"

#include <algorithm>

#include "core/rules/hero/death.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/stats.h"
#include "core/rules/monster/belongings.h"

namespace polyrules {
namespace {

void Dismount(MonsterIndex index, Cause cause, Play& play) {
  Monster& steed = play.world.monsters[index];
  steed.ridden = false;
  play.Tell(MonsterAltered{index, steed, cause});
}

// The game draws one of three, of which only the first is safe, and nearly always shifts that by
// Luck.
bool BrushesAgainstSteed(Play& play) {
  const int luck = Luck(play.world);
  const int shift = luck >= -5 ? luck / 3 : luck;
  const bool is_shifted = shift != 0 && !play.dice.Happens(OneIn(50 - luck));
  return play.dice.Happens(Chance(2 - (is_shifted ? shift : 0), 3));
}

void Fall(MonsterIndex index, Play& play) {
  const Hero& hero = play.hero;
  const HeroRules& rules = play.ruleset.hero;
  Dismount(index, Cause::kFall, play);
  if (rules.riding.fliers_fall_unhurt && (hero.Has(Power::kFlying) || hero.Has(Power::kLevitation)))
    return;
  const int roll = play.dice.Between(10, 19);
  LoseHitPoints(rules.equipment.glancing_harm_is_physical ? PhysicalDamage(roll, hero) : roll,
                Cause::kFall, play);
}

}  // namespace

bool CanRide(const Ruleset& ruleset, SpeciesId form) {
  return form == SpeciesId::kNone || ruleset[form].Is(Trait::kCanRide);
}

bool CanHold(const Species& form) {
  return std::ranges::any_of(form.attacks, [](const NaturalAttack& attack) {
    return attack.method == AttackMethod::kHug || attack.type == DamageType::kSticky ||
           attack.type == DamageType::kWrap;
  });
}

void LetGoIfUnable(Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const SpeciesId form = play.hero.form_species();
  for (MonsterIndex index = 0; index < play.world.monsters.size(); ++index) {
    Monster& monster = play.world.monsters[index];
    if (monster.ridden && !(monster.IsAlive() && monster.IsTame() && CanRide(ruleset, form) &&
                            WornBy(index, Slot::kSaddle, play.world) != nullptr))
      Dismount(index, Cause::kDismounting, play);
    if (monster.held && !(monster.IsAlive() && CanHold(ruleset[form]))) {
      monster.held = false;
      play.Tell(MonsterAltered{index, monster, Cause::kHolding});
    }
  }
}

void ShedSaddle(MonsterIndex index, Play& play) {
  const Hero& hero = play.hero;
  const Monster& monster = play.world.monsters[index];
  const Species& form = play.ruleset[monster.species];
  if (form.Is(Trait::kCanBeRidden) || WornBy(index, Slot::kSaddle, play.world) == nullptr) return;
  const auto has_rider = [&] { return monster.ridden && !hero.dead; };
  if (has_rider() && play.ruleset.hero.riding.new_steed_may_petrify && form.Is(Trait::kPetrifies) &&
      !hero.Has(Power::kStoningResistance) && BrushesAgainstSteed(play)) {
    TouchPetrifier(play);
    if (hero.dead) return;
  }
  Shed(*WornBy(index, Slot::kSaddle, play.world), Cause::kForm, play);
  if (has_rider()) Fall(index, play);
}

}  // namespace polyrules
