#include "core/rules/hero/life_saving.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/growth.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

void LoseConstitution(Cause cause, Play& play) {
  if (!play.ruleset.hero.death.saving_costs_peak_constitution) {
    return Drain(Attribute::kCon, 1, cause, play);
  }
  const Body& body = play.hero.body();
  Set(Stat::kCon, std::max(3, body.attributes[Attribute::kCon] - 2), cause, play);
  Set(Stat::kPeakCon, std::max(3, body.peaks[Attribute::kCon] - 2), cause, play);
}

void RestoreHitPoints(bool second_chance, Cause cause, Play& play) {
  const Hero& hero = play.hero;
  const LifeSavingHeals rule = play.ruleset.hero.death.life_saving_heals;
  const bool capped = rule == LifeSavingHeals::kBothBodiesUpToACap;
  int maximum = hero.natural.max_hp > 0 ? hero.natural.max_hp : 10;
  if (rule != LifeSavingHeals::kNaturalBody) {
    maximum = std::max({maximum, 10, capped ? hero.level : 2 * hero.level});
  }
  Set(BodyKind::kNatural, Stat::kMaxHp, maximum, cause, play);

  const int cap = capped ? 50 + 10 * (Effective(play.world, Attribute::kCon) / 2) : kLargestStat;
  Set(BodyKind::kNatural, Stat::kHp, second_chance ? hero.hp_before_damage : std::min(maximum, cap),
      cause, play);
  Set(Stat::kHpBeforeDamage, hero.natural.hp, cause, play);
  if (hero.form && rule != LifeSavingHeals::kNaturalBody) {
    Set(Stat::kHp, std::min(hero.form->max_hp, cap), cause, play);
  }
}

void RelieveHunger(Cause cause, Play& play) {
  constexpr int kHungry = 500;
  const Hero& hero = play.hero;
  if (!hero.Is(Nature::kIncantifier)) {
    if (hero.nutrition < kHungry) {
      SetNutrition(play.ruleset.hero.death.saved_nutrition, cause, play);
    }
  } else if (const int energy = hero.energy; energy < kHungry) {
    Set(Stat::kEnergy, hero.max_energy / 4, cause, play);
    FeelHunger(energy, hero.energy, play);
  }
}

// What every saved life brings.
void Recover(bool second_chance, Cause saviour, Play& play) {
  RestoreHitPoints(second_chance, saviour, play);
  RelieveHunger(saviour, play);
  for (const Affliction sickness : {Affliction::kIllness, Affliction::kFoodPoisoning}) {
    if (play.hero.TurnsLeft(sickness) == 1) SetAffliction(sickness, 0, saviour, play);
  }
  SetAffliction(Affliction::kParalysed, 1, saviour, play);
  if (play.ruleset.hero.death.saving_ends_unchanging ||
      BodyIs(play.world, Trait::kMakesUnchanging)) {
    SetIntrinsic(Power::kUnchanging, false, saviour, play);
  }
}

bool AmuletStopsStoning(Play& play) {
  constexpr Cause kSaviour = Cause::kAmuletVersusStone;
  Item* const amulet = play.hero.Worn(Slot::kAmulet);
  if (amulet == nullptr || amulet->type != play.ruleset.known_objects.amulet_versus_stone) {
    return false;
  }
  play.Tell(LifeSaved{Cause::kStoning, kSaviour});
  if (amulet->IsCursed()) {
    Move(*amulet, Fate::kDestroyed, kSaviour, play);
  } else {
    amulet->buc = amulet->IsBlessed() ? Buc::kUncursed : Buc::kCursed;
    play.Tell(ItemAltered{*amulet, kSaviour});
  }
  SetAffliction(Affliction::kStoning, 0, kSaviour, play);
  LoseConstitution(kSaviour, play);
  Recover(/*second_chance=*/false, kSaviour, play);
  return true;
}

bool RevivesAsTroll(Cause death, Play& play) {
  constexpr Cause kSaviour = Cause::kTrollRevival;
  const Hero& hero = play.hero;
  if (!hero.Is(Nature::kTroll) || hero.level < 3 || death == Cause::kStarvation ||
      !play.dice.Happens(Chance(3, 4))) {
    return false;
  }
  play.Tell(LifeSaved{death, kSaviour});
  const int lost_level = hero.level;
  Set(Stat::kLevel, lost_level - 1, kSaviour, play);
  Set(BodyKind::kNatural, Stat::kMaxHp,
      std::max(1, hero.natural.max_hp - HitPointsOfLostLevel(lost_level, play)), kSaviour, play);
  const int energy = EnergyOfLostLevel(lost_level, play);
  Set(Stat::kMaxEnergy, std::max(0, hero.max_energy - energy), kSaviour, play);
  Set(Stat::kEnergy, std::max(0, hero.energy - energy), kSaviour, play);
  Recover(hero.Wears(play.ruleset.known_objects.amulet_of_second_chance), kSaviour, play);
  return true;
}

bool AmuletSavesLife(Cause death, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  const Item* const amulet = play.hero.Worn(Slot::kAmulet);
  if (amulet == nullptr || (amulet->type != known.amulet_of_life_saving &&
                            amulet->type != known.amulet_of_second_chance)) {
    return false;
  }
  if (!play.ruleset.hero.death.nonliving_can_be_saved && BodyIs(play.world, Trait::kNonliving)) {
    return false;
  }
  const bool second_chance = amulet->type == known.amulet_of_second_chance;
  const bool works = LifeSavingWorks(*amulet, play) && death != Cause::kGenocide;
  Move(*amulet, Fate::kDestroyed, Cause::kLifeSaving, play);
  if (!works) return false;
  play.Tell(LifeSaved{death, Cause::kLifeSaving});
  LoseConstitution(Cause::kLifeSaving, play);
  Recover(second_chance, Cause::kLifeSaving, play);
  return true;
}

}  // namespace

bool SaveLife(Cause death, Play& play) {
  return (death == Cause::kStoning && AmuletStopsStoning(play)) || RevivesAsTroll(death, play) ||
         AmuletSavesLife(death, play);
}

}  // namespace polyrules
