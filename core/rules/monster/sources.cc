#include "core/rules/monster/sources.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/blame.h"
#include "core/rules/monster/change.h"
#include "core/rules/monster/death.h"
#include "core/rules/monster/generation.h"
#include "core/rules/monster/resistance.h"
#include "core/rules/trap.h"

namespace polyrules {
namespace {

// One source of polymorph acting on one living monster.
class Exposure {
 public:
  Exposure(MonsterIndex index, Play& play)
      : index_(index),
        monster_(play.world.monsters[index]),
        rules_(play.ruleset.monsters),
        play_(play) {}

  void Beam(int attack_level) {
    if (Form().Is(Trait::kIgnoresBeams)) {
      Refuse(Reason::kImmune);
    } else if (!Withstands(attack_level)) {
      ShockOrChange();
    }
    Anger(index_, play_);
  }

  void ThrownPotion() {
    if (monster_.hp > 1 && play_.dice.Happens(Chance(4, 5))) {
      Hurt(index_, 1, {Cause::kFlask, true}, play_);
    }
    if (!Withstands(kPotionLevel)) {
      if (rules_.changes_are_temporary) {
        RoughChange(index_, true, play_);
      } else {
        ShockOrChange();
      }
    }
    if (rules_.potions_anger_the_dead && !monster_.IsAlive() && monster_.peaceful &&
        !monster_.IsTame())
      PayForAngering(play_);
    Anger(index_, play_);
  }

  void Trap() {
    if (!std::exchange(monster_.knows_trap, true)) {
      play_.Tell(MonsterAltered{index_, monster_, Cause::kTrap});
    }
    if (TurnTrap(WornBy(index_, Slot::kBoots, play_.world), play_)) {
      return Refuse(Reason::kIronBoots);
    }
    if (!Withstands(kWandLevel)) UseUpTrapIf(UnshockedChange());
  }

  void TrapUnderRider() {
    if (!Withstands(kWandLevel)) UseUpTrapIf(OrdinaryChange(index_, Cause::kPolymorph, play_));
  }

  void TrapInPath(const PolymorphMonster& action) {
    const bool is_wary_pet = monster_.IsTame() && action.known_to_hero && !action.leashed;
    if (!CanMove(Form()) || (is_wary_pet && play_.dice.Happens(Chance(39, 40))) ||
        (monster_.knows_trap && play_.dice.Happens(Chance(3, 4)))) {
      return Refuse(Reason::kAvoidedTrap);
    }
    Trap();
  }

  void SelfUse(Source source) {
    const bool trap = source == Source::kTrap;
    if (!WouldUse(trap)) return Refuse(Reason::kWouldNotUse);
    SpeciesId form = SpeciesId::kNone;
    if (!rules_.changes_are_temporary && (!trap || rules_.self_used_trap_is_directed)) {
      form = InfluencesOn(index_, play_.world).dragon;
      if (form == SpeciesId::kNone) form = RandomMonster(play_);
    }
    const bool changed = form == SpeciesId::kNone
                             ? UnshockedChange()
                             : DirectedChange(index_, form, Cause::kPolymorph, play_);
    UseUpTrapIf(trap && changed);
  }

  void EngineerClaw() {
    if (Form().Is(Trait::kPetrifies)) return Refuse(Reason::kImmune);
    const int damage = play_.dice.Roll(1, kEngineerClawSides);
    if (play_.ruleset.bodies.engineer == Engineer::kResistible) {
      ResistibleClaw(damage);
    } else {
      IrresistibleClaw(damage);
    }
  }

  void Digestion() {
    if (!rules_.digestion_polymorphs) return Refuse(Reason::kNoEffect);
    RandomChange(index_, Cause::kPolymorph, play_);
  }

 private:
  const Species& Form() const { return play_.ruleset[monster_.species]; }
  void Refuse(Reason reason) { play_.Refuse(reason, index_); }

  bool IsShielded() {
    const bool resistant = IsMagicResistant(index_, play_.world);
    if (resistant) Refuse(Reason::kMagicResistance);
    return resistant;
  }

  // Magic resistance, and then the resistance roll.
  bool Withstands(int attack_level) {
    if (IsShielded()) return true;
    const bool resists = MakesResistanceRoll(index_, attack_level, play_);
    if (resists) Refuse(Reason::kResisted);
    return resists;
  }

  void ShockOrChange() {
    if (!monster_.IsShifter() && play_.dice.Happens(kMonsterShockOdds)) {
      play_.Tell(SystemShock{index_});
      Kill(index_, {Cause::kSystemShock, true}, play_);
    } else if (!OrdinaryChange(index_, Cause::kPolymorph, play_) && rules_.has_fallback &&
               monster_.IsShifter()) {
      DirectedChange(index_, monster_.true_species, Cause::kPolymorph, play_);
    }
  }

  // A random change with no fatal shock before it. Says whether a permanent one succeeded.
  bool UnshockedChange() {
    if (!rules_.changes_are_temporary) return RandomChange(index_, Cause::kPolymorph, play_);
    RoughChange(index_, false, play_);
    return false;
  }

  void UseUpTrapIf(bool changed) {
    if (changed && rules_.traps_are_used_up) UseUpTrap(play_);
  }

  bool WouldUse(bool trap) {
    constexpr int kFarthest = 6;
    const Species& form = Form();
    if (monster_.IsShifter() || form.Is(Trait::kAnimal) || form.Is(Trait::kMindless) ||
        form.difficulty >= 6 || monster_.distance > kFarthest) {
      return false;
    }
    if (!trap) return !form.Is(Trait::kNoHands);
    return !TurnsTraps(play_.ruleset, WornBy(index_, Slot::kBoots, play_.world));
  }

  void ResistibleClaw(int damage) {
    if (damage >= monster_.hp ||
        play_.dice.Happens(NegationOdds(play_.ruleset, CancellationOf(index_, play_.world)))) {
      Hurt(index_, damage, {Cause::kMonster}, play_);
    } else if (Withstands(kWandLevel)) {
      return;
    } else if (Form().Is(Trait::kShapeshifter) && !monster_.IsShifter() &&
               play_.dice.Happens(kMonsterShockOdds)) {
      play_.Tell(SystemShock{index_});
      Hurt(index_, damage + (monster_.max_hp + 1) / 2, {Cause::kSystemShock}, play_);
    } else {
      RandomChange(index_, Cause::kPolymorph, play_);
    }
  }

  void IrresistibleClaw(int damage) {
    const bool harmless = Form().needs_plus > 0;
    if (damage < monster_.hp && !IsShielded()) RoughChange(index_, false, play_);
    if (!harmless && monster_.IsAlive()) Hurt(index_, damage, {Cause::kMonster}, play_);
  }

  MonsterIndex index_;
  Monster& monster_;
  const MonsterRules& rules_;
  Play& play_;
};

}  // namespace

void RideOntoTrap(MonsterIndex steed, Play& play) {
  play.Tell(SourceActed{Source::kTrap, steed});
  Exposure(steed, play).TrapUnderRider();
}

void Perform(const PolymorphMonster& action, Play& play) {
  const bool is_trap = action.source == Source::kTrap || action.source == Source::kTrapInPath;
  if (!IsThere(action.monster, play) || (is_trap && !IsTrapThere(action.monster, play))) return;
  play.Tell(SourceActed{action.source, action.monster});
  Exposure exposure(action.monster, play);
  if (action.self_use) return exposure.SelfUse(action.source);
  switch (action.source) {
    case Source::kWand: return exposure.Beam(kWandLevel);
    case Source::kSpell: return exposure.Beam(play.hero.level);
    case Source::kPotion:
    case Source::kThrownPotion: return exposure.ThrownPotion();
    case Source::kTrap: return exposure.Trap();
    case Source::kTrapInPath: return exposure.TrapInPath(action);
    case Source::kGeneticEngineer: return exposure.EngineerClaw();
    case Source::kDigestion: return exposure.Digestion();
    case Source::kCorpse: OrdinaryChange(action.monster, Cause::kPolymorph, play); return;
    default: return play.Refuse(Reason::kNoEffect, action.monster);
  }
}

}  // namespace polyrules
