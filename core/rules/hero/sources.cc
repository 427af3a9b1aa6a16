#include "core/rules/hero/sources.h"

#include "core/rules/body.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/engineer.h"
#include "core/rules/hero/lycanthropy.h"
#include "core/rules/hero/polymorph.h"
#include "core/rules/hero/special_cases.h"
#include "core/rules/hero/stats.h"
#include "core/rules/monster/sources.h"
#include "core/rules/trap.h"

namespace polyrules {
namespace {

bool Blocks(Power power, Reason reason, Play& play) {
  if (play.hero.Has(power)) play.Refuse(reason);
  return play.hero.Has(power);
}

bool IsUnchanging(Play& play) { return Blocks(Power::kUnchanging, Reason::kUnchanging, play); }

void Quaff(Buc buc, Play& play) {
  if (IsUnchanging(play)) return;
  if (buc == Buc::kBlessed && play.ruleset.hero.blessed_potion_gives_control && !play.hero.form) {
    PolymorphBriefly(play);
  } else {
    Polymorph(play);
  }
}

void Trap(Play& play) {
  const Hero& hero = play.hero;
  if (TurnTrap(play.hero.Worn(Slot::kBoots), play)) {
    play.Refuse(Reason::kIronBoots);
    return UseUpTrap(play);
  }
  const bool spares_steed =
      hero.Has(Power::kMagicResistance) ||
      (hero.Has(Power::kUnchanging) && play.ruleset.hero.riding.unchanging_spares_steed);
  if (const std::optional<MonsterIndex> steed = SteedOf(play.world); steed && !spares_steed)
    RideOntoTrap(*steed, play);
  if (hero.dead || IsShielded(play)) return;
  UseUpTrap(play);
  Polymorph(play);
}

// One quaff in twenty is toxic wastes, and another a random potion other than water.
bool SinkPolymorphs(Play& play) {
  if (!play.dice.Happens(Chance(2, 20))) return false;
  if (play.dice.Happens(OneIn(2))) return true;
  const KnownObjects& known = play.ruleset.known_objects;
  const Tickets potions =
      play.ruleset.lotteries.types[Index(ObjectClass::kPotion)].generated.tickets();
  return play.dice.PickWhere<ObjectId>(potions, [&](ObjectId type) {
    return type != known.potion_of_water;
  }) == known.potion_of_polymorph;
}

void Sink(Source source, Play& play) {
  if (Blocks(Power::kLevitation, Reason::kLevitating, play)) return;
  if (source == Source::kSinkQuaff && !SinkPolymorphs(play)) return play.Refuse(Reason::kNoEffect);
  Quaff(Buc::kUncursed, play);
}

void HitByFlask(Play& play) {
  const int roll = play.dice.Roll(1, 2);
  const bool physical = play.ruleset.hero.equipment.glancing_harm_is_physical;
  LoseHitPoints(physical ? PhysicalDamage(roll, play.hero) : roll, Cause::kFlask, play);
  if (!play.hero.dead && !IsShielded(play)) Polymorph(play);
}

void UnholyWater(Play& play) {
  if (!play.hero.IsLycanthropic()) return play.Refuse(Reason::kNoLycanthropy);
  if (play.hero.form) {
    play.Refuse(Reason::kWrongForm);
  } else {
    WereChange(play);
  }
}

void AtWill(Play& play) {
  const bool has_shapes = play.ruleset.hero.prompt.is_versatile;
  if (!has_shapes || !IsVampireCaseOpen(play.world)) return play.Refuse(Reason::kWrongForm);
  if (IsUnchanging(play)) return;
  ShiftAsVampire(SpeciesId::kNone, /*must_confirm=*/HasUsableControl(play.world), play);
}

}  // namespace

bool IsShielded(Play& play) {
  return Blocks(Power::kMagicResistance, Reason::kMagicResistance, play) || IsUnchanging(play);
}

void Perform(const PolymorphSelf& action, Play& play) {
  if (action.source == Source::kTrap && !IsTrapThere(std::nullopt, play)) return;
  play.Tell(SourceActed{action.source});
  switch (action.source) {
    case Source::kPotion: return Quaff(action.buc, play);
    case Source::kTrap: return Trap(play);
    case Source::kSink:
    case Source::kSinkQuaff: return Sink(action.source, play);
    case Source::kGeneticEngineer: return EngineerClaw(play);
    case Source::kLycanthropy: return UnholyWater(play);
    case Source::kAtWill: return AtWill(play);
    case Source::kThrownPotion: return HitByFlask(play);
    case Source::kAttack:
      if (!IsShielded(play)) Polymorph(play);
      return;
    default:
      if (!IsUnchanging(play)) Polymorph(play);
  }
}

}  // namespace polyrules
