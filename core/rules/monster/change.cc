#include "core/rules/monster/change.h"

#include "core/rules/body.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/choice.h"
#include "core/rules/monster/death.h"
#include "core/rules/monster/dressing.h"
#include "core/rules/monster/steed.h"

namespace polyrules {
namespace {

bool CanChange(const Monster& monster, const Ruleset& ruleset) {
  return monster.IsShifter() || !ruleset[monster.species].Is(Trait::kNeverChanges);
}

void StartTimer(MonsterIndex index, Play& play) {
  if (!play.ruleset.monsters.changes_are_temporary) return;
  Monster& monster = play.world.monsters[index];
  monster.turns_left = RollTimer(play);
  play.Tell(MonsterAltered{index, monster, Cause::kTime});
}

int ShockDamage(int hp, Dice& dice) {
  if (dice.Wants(Detail::kMonsterHitPoints)) return dice.Roll(1, kShockDamageSides);
  return dice.AsOneRoll([&] { return dice.Roll(1, kShockDamageSides) >= hp ? hp : 0; });
}

Reason WhyNot(const Monster& monster, SpeciesId form) {
  if (form == SpeciesId::kNone) return Reason::kNoAcceptableForm;
  return form == monster.species ? Reason::kSameForm : Reason::kGenocided;
}

}  // namespace

bool DirectedChange(MonsterIndex index, SpeciesId form, Cause cause, Play& play, Sex sex) {
  Monster& monster = play.world.monsters[index];
  const Monster before = monster;
  if (!CanChange(monster, play.ruleset)) {
    play.Refuse(Reason::kImmune, index);
    return false;
  }
  if (!Reshape(monster, form, play, sex)) {
    play.Refuse(WhyNot(monster, form), index);
    if (monster.sex != before.sex) play.Tell(MonsterAltered{index, monster, cause});
    return false;
  }
  play.Tell(MonsterTransformed{index, before.species, monster, cause});
  ShedArmor(index, play);
  ShedSaddle(index, play);
  DressAfterChange(index, play);
  return true;
}

bool RandomChange(MonsterIndex index, Cause cause, Play& play, Sex sex) {
  const SpeciesId form =
      DrawForm(play.world.monsters[index], InfluencesOn(index, play.world), play);
  return DirectedChange(index, form, cause, play, sex);
}

bool OrdinaryChange(MonsterIndex index, Cause cause, Play& play) {
  if (!RandomChange(index, cause, play)) return false;
  StartTimer(index, play);
  return true;
}

void RoughChange(MonsterIndex index, bool by_hero, Play& play) {
  const bool changed = RandomChange(index, Cause::kPolymorph, play);
  if (!changed || play.dice.Happens(kMonsterShockOdds)) {
    play.Tell(SystemShock{index});
    const int hp = play.world.monsters[index].hp;
    const int damage = changed ? ShockDamage(hp, play.dice) : hp;
    if (!Hurt(index, damage, {Cause::kSystemShock, by_hero}, play)) return;
  }
  StartTimer(index, play);
}

void SwitchVariant(MonsterIndex index, Cause cause, Play& play) {
  Monster& monster = play.world.monsters[index];
  const SpeciesId previous = monster.species;
  const SpeciesId variant = play.ruleset[previous].other_variant;
  if (play.world.genocided.Has(variant)) return;
  monster.species = variant;
  monster.hp += (monster.max_hp - monster.hp) / 4;
  play.Tell(MonsterTransformed{index, previous, monster, cause});
  ShedArmor(index, play);
  StartTimer(index, play);
}

}  // namespace polyrules
