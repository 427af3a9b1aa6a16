#include "core/rules/hero/lycanthropy.h"

#include <algorithm>

#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool Threatens(const Monster& monster, const Ruleset& ruleset) {
  const auto is_active = [](const NaturalAttack& attack) { return attack.kind != "passive"; };
  return monster.IsAlive() && !monster.peaceful && monster.distance <= 1 &&
         std::ranges::any_of(ruleset[monster.species].attacks, is_active);
}

// What a cure does to a hero who is a Lycanthrope by race.
void Purify(Play& play) {
  if (play.ruleset[play.hero.form_species()].Is(Trait::kWere)) {
    if (play.hero.Has(Power::kUnchanging)) {
      Die(Cause::kCure, play);
      return;
    }
    ChangeBack(Cause::kCure, play);
    if (play.hero.dead) return;
  }
  Drain(Attribute::kStr, play.dice.Between(3, 5), Cause::kCure, play);
  Drain(Attribute::kCon, play.dice.Between(3, 5), Cause::kCure, play);
  const int hp = play.hero.natural.hp;
  const int damage = hp - (hp > 10 ? play.dice.Roll(1, 5) : 1);
  if (damage > 0) LoseHitPoints(damage, Cause::kCure, play);
}

}  // namespace

bool IsHeldBackByMonster(const World& world, bool attacked) {
  if (!world.ruleset->hero.time.monsters_hold_back_were_changes || IsBlind(world)) {
    return false;
  }
  return attacked || std::ranges::any_of(world.monsters, [&](const Monster& monster) {
           return Threatens(monster, *world.ruleset);
         });
}

void WereChange(Play& play, bool attacked) {
  if (play.hero.Has(Power::kUnchanging)) return play.Refuse(Reason::kUnchanging);
  if (HasUsableControl(play.world)) {
    if (play.Declines()) return play.Refuse(Reason::kDeclined);
  } else if (IsHeldBackByMonster(play.world, attacked)) {
    return play.Refuse(Reason::kMonsterNearby);
  }
  TakeForm(play.hero.beast, {Cause::kLycanthropy}, play);
}

bool LeaveWereForm(Cause cause, Play& play, bool attacked) {
  const bool is_asked = HasUsableControl(play.world) &&
                        (cause != Cause::kTimeout || play.ruleset.hero.time.were_form_can_be_kept);
  if (IsHeldBackByMonster(play.world, attacked)) {
    play.Refuse(Reason::kMonsterNearby);
  } else if (is_asked && !play.Declines()) {
    play.Refuse(Reason::kDeclined);
  } else {
    ChangeBack(cause, play);
    return true;
  }
  return false;
}

void Perform(const CureLycanthropy& /*action*/, Play& play) {
  Hero& hero = play.hero;
  if (!hero.IsLycanthropic()) return play.Refuse(Reason::kNoLycanthropy);
  if (hero.Is(Nature::kLycanthrope)) return Purify(play);
  if (hero.Is(Nature::kLunatic)) return play.Refuse(Reason::kImmune);
  const SpeciesId beast = std::exchange(hero.beast, SpeciesId::kNone);
  hero.lycanthropy_from_bite = false;
  play.Tell(LycanthropyChanged{SpeciesId::kNone});
  if (hero.form_species() == beast && !hero.Has(Power::kUnchanging)) {
    LeaveWereForm(Cause::kCure, play);
  }
}

}  // namespace polyrules
