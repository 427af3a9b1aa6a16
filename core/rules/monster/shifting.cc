#include "core/rules/monster/shifting.h"

#include "core/rules/hero/stats.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/change.h"
#include "core/rules/monster/choice.h"
#include "core/rules/monster/death.h"

namespace polyrules {
namespace {

constexpr Odds kShiftOdds = OneIn(6);

void Heal(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  const Species& form = play.ruleset[monster.species];
  if (monster.hp == monster.max_hp ||
      (form.Is(Trait::kGolem) && !play.ruleset.monsters.golems_heal)) {
    return;
  }
  if (!form.Is(Trait::kRegenerates) && play.world.turn % 20 != 0) return;
  play.Tell(MonsterHitPointsChanged{index, 1, ++monster.hp, Cause::kHealing});
}

void ShiftVampire(MonsterIndex index, Play& play) {
  const Monster& monster = play.world.monsters[index];
  Dice& dice = play.dice;
  const bool unwatched = IsBlind(play.world) || monster.distance > 8;
  if (play.ruleset[monster.species].symbol == kVampireClass) {
    const bool stays = monster.IsTame() && play.ruleset.monsters.tame_vampires_stay;
    if (!stays && unwatched && monster.hp >= int64_t{9} * monster.max_hp / 10 &&
        dice.Happens(kShiftOdds)) {
      RandomChange(index, Cause::kShapeshifting, play, Sex::kStays);
    }
  } else if (monster.hp <= (monster.max_hp + 5) / 6 && dice.Happens(Chance(3, 4))) {
    DirectedChange(index, monster.true_species, Cause::kShapeshifting, play, Sex::kStays);
  } else if (monster.species == play.ruleset.known_species.fog_cloud &&
             monster.hp == monster.max_hp && unwatched && dice.Happens(OneIn(4))) {
    DirectedChange(index, DrawVampireShape(monster, InfluencesOn(index, play.world), play),
                   Cause::kShapeshifting, play, Sex::kStays);
  }
}

void Shift(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (monster.shift_pause > 0) {
    --monster.shift_pause;
  } else if (play.dice.Happens(kShiftOdds)) {
    if (play.ruleset.monsters.shifters_pause) monster.shift_pause = play.dice.Between(3, 12) - 1;
    OrdinaryChange(index, Cause::kShapeshifting, play);
  }
}

Odds SwitchOdds(const Species& form, const World& world) {
  const bool warded = world.hero.Has(Power::kProtectionFromShapeChangers);
  if (!form.Is(Trait::kHumanVariant)) return warded ? kCertain : OneIn(30);
  if (warded) return {};
  if (world.full_moon) return OneIn(world.night ? 3 : 10);
  return OneIn(world.night ? 30 : 50);
}

void Suppress(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (!monster.IsAlive()) return;
  if (monster.IsShifter()) {
    DirectedChange(index, monster.true_species, Cause::kProtection, play);
    monster.true_species = SpeciesId::kNone;
    play.Tell(MonsterAltered{index, monster, Cause::kProtection});
  }
  const Species& form = play.ruleset[monster.species];
  if (form.other_variant != SpeciesId::kNone && !form.Is(Trait::kHumanVariant)) {
    SwitchVariant(index, Cause::kProtection, play);
  }
}

void Free(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (!monster.IsAlive() || monster.IsShifter() ||
      !play.ruleset[monster.species].Is(Trait::kShapeshifter))
    return;
  monster.true_species = monster.species;
  play.Tell(MonsterAltered{index, monster, Cause::kProtection});
}

}  // namespace

void TakeTurn(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (!monster.IsAlive()) return;
  Heal(index, play);
  if (monster.IsShifter()) {
    if (IsVampireShifter(play.ruleset, monster)) {
      ShiftVampire(index, play);
    } else {
      Shift(index, play);
    }
  }
  const Species& form = play.ruleset[monster.species];
  if (form.other_variant != SpeciesId::kNone && play.dice.Happens(SwitchOdds(form, play.world))) {
    SwitchVariant(index, Cause::kLycanthropy, play);
  }
  if (monster.busy_turns > 0 && --monster.busy_turns == 0)
    play.Tell(MonsterAltered{index, monster, Cause::kDressing});
}

void CountDownTimer(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (monster.turns_left == 0 || --monster.turns_left > 0) return;
  if (!DirectedChange(index, monster.original_species, Cause::kTimeout, play)) {
    Kill(index, {Cause::kSystemShock}, play);
  }
}

void SuppressShifters(Play& play) {
  for (MonsterIndex index = 0; index < play.world.monsters.size(); ++index) Suppress(index, play);
}

void FreeShifters(Play& play) {
  for (MonsterIndex index = 0; index < play.world.monsters.size(); ++index) Free(index, play);
}

void FollowProtection(MonsterIndex index, Play& play) {
  if (play.hero.Has(Power::kProtectionFromShapeChangers)) return Suppress(index, play);
  Free(index, play);
}

}  // namespace polyrules
