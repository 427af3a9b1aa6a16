#include "core/rules/hero/new_self.h"

#include <algorithm>
#include <cstdlib>

#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/growth.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

constexpr Cause kNewSelfCause = Cause::kNewSelf;
constexpr Range kMeal{500, 999};

// Halves go away from zero.
int64_t Rounded(int64_t numerator, int64_t denominator) {
  const int64_t magnitude = (2 * std::abs(numerator) + denominator) / (2 * denominator);
  return numerator < 0 ? -magnitude : magnitude;
}

void ShuffleAttribute(Attribute attribute, Play& play) {
  const Hero& hero = play.hero;
  const Body& body = hero.body();
  const bool form_limits =
      attribute == Attribute::kStr && hero.form && play.ruleset.hero.form.strength_has_racial_limit;
  const int least = hero.race->least[attribute];
  const int most = form_limits ? StrengthLimit(play.ruleset, play.ruleset[hero.form->species])
                               : hero.race->most[attribute];
  const int old_peak = body.peaks[attribute];
  const int peak = std::clamp(old_peak + play.dice.Between(-2, 2), least, most);
  Set(PeakOf(attribute), peak, kNewSelfCause, play);
  Set(ValueOf(attribute), std::max(least, body.attributes[attribute] * peak / old_peak),
      kNewSelfCause, play);
}

void ShuffleAttributes(Play& play) {
  ShuffleAttribute(Attribute::kCon, play);
  if (play.dice.Wants(Detail::kNewStrength)) ShuffleAttribute(Attribute::kStr, play);
  if (play.dice.Wants(Detail::kNewDexterity)) ShuffleAttribute(Attribute::kDex, play);
  if (play.dice.Wants(Detail::kNewCharisma)) ShuffleAttribute(Attribute::kCha, play);
}

// Hit points or energy.
struct Pool {
  int64_t current;
  int64_t maximum;
  int from_levels;
};

Pool AtLeast(Pool old, int64_t floor) {
  return {std::max(old.current, floor), std::max(old.maximum, floor), old.from_levels};
}

Pool Rerolled(Pool old, int gains, Play& play) {
  const int64_t extra = Rounded((old.maximum - old.from_levels) * play.dice.Between(8, 11), 10);
  const int64_t maximum = std::max<int64_t>(extra + gains, play.hero.level);
  return {Rounded(old.current * maximum, std::max<int64_t>(old.maximum, 1)), maximum, gains};
}

// `base` is the part of the maximum that doesn't go with the level.
Pool ScaledToLevel(Pool old, int base, int old_level, Play& play) {
  int64_t maximum =
      (old.maximum - base) * play.hero.level / old_level + base + play.dice.Between(-9, 9);
  if (base == 0) maximum = std::max<int64_t>(maximum, 0);
  return {old.maximum == 0 ? maximum : old.current * maximum / old.maximum, maximum,
          old.from_levels};
}

Pool NewHitPoints(int old_level, Play& play) {
  const Hero& hero = play.hero;
  const Pool old{hero.natural.hp, hero.natural.max_hp, hero.hp_from_levels};
  if (hero.Is(Nature::kDoppelganger)) return AtLeast(old, 10);
  if (play.ruleset.hero.new_self_scales_maxima) return ScaledToLevel(old, 10, old_level, play);
  return Rerolled(old, HitPointsFromLevels(play), play);
}

Pool NewEnergy(int old_level, Play& play) {
  const Hero& hero = play.hero;
  const Pool old{hero.energy, hero.max_energy, hero.energy_from_levels};
  if (hero.Is(Nature::kDoppelganger)) return AtLeast(old, hero.level);
  if (play.ruleset.hero.new_self_scales_maxima) return ScaledToLevel(old, 0, old_level, play);
  return Rerolled(old, EnergyFromLevels(play), play);
}

void RenewHitPoints(int old_level, Play& play) {
  if (!play.dice.Wants(Detail::kNewHitPoints)) {
    // The least maximum that Rerolled can give often settles it, without the long sum.
    const Body& old = play.hero.natural;
    const bool is_sure = !play.ruleset.hero.new_self_scales_maxima &&
                         Rounded(int64_t{old.hp} * play.hero.level, std::max(old.max_hp, 1)) > 0;
    const bool any_left = is_sure || play.dice.AsOneRoll([&] {
      const Pool hp = NewHitPoints(old_level, play);
      return hp.current > 0 && hp.maximum > 0;
    });
    return Set(BodyKind::kNatural, Stat::kHp, any_left ? 1 : 0, kNewSelfCause, play);
  }
  const Pool hp = NewHitPoints(old_level, play);
  Set(Stat::kHpFromLevels, hp.from_levels, kNewSelfCause, play);
  Set(BodyKind::kNatural, Stat::kMaxHp, hp.maximum, kNewSelfCause, play);
  Set(BodyKind::kNatural, Stat::kHp, hp.current, kNewSelfCause, play);
}

void RenewEnergy(int old_level, Play& play) {
  if (!play.dice.Wants(Detail::kNewEnergy)) return;
  const Pool energy = NewEnergy(old_level, play);
  Set(Stat::kEnergyFromLevels, energy.from_levels, kNewSelfCause, play);
  Set(Stat::kMaxEnergy, energy.maximum, kNewSelfCause, play);
  Set(Stat::kEnergy, energy.current, kNewSelfCause, play);
}

// An incantifier lives on energy, so that is what a new self refills.
void RenewNutrition(int old_energy, Play& play) {
  const Hero& hero = play.hero;
  Dice& dice = play.dice;
  const auto meal = [&] { return dice.Between(kMeal.low, kMeal.high); };
  if (!hero.Is(Nature::kIncantifier)) {
    return SetNutrition(dice.Wants(Detail::kNewNutrition) ? meal() : kMeal.low, kNewSelfCause,
                        play);
  }
  if (!dice.Wants(Detail::kNewEnergy)) return;
  const bool fills_up =
      dice.Happens(Chance(kMeal.high - hero.max_energy, kMeal.high - kMeal.low + 1));
  Set(Stat::kEnergy, fills_up ? hero.max_energy : meal(), kNewSelfCause, play);
  FeelHunger(old_energy, hero.energy, play);
}

// Says whether the new self goes on: a saved life ends the matter as surely as a death.
bool IsViable(Play& play) {
  const Body& natural = play.hero.natural;
  if (natural.hp > 0 && natural.max_hp > 0) return true;
  if (!play.hero.Has(Power::kControl)) {
    Die(kNewSelfCause, play);
    return false;
  }
  Set(BodyKind::kNatural, Stat::kMaxHp, std::max(natural.max_hp, 1), kNewSelfCause, play);
  Set(BodyKind::kNatural, Stat::kHp, std::max(natural.hp, 1), kNewSelfCause, play);
  return true;
}

}  // namespace

void BecomeNewSelf(bool sex_may_change, Play& play) {
  const Hero& hero = play.hero;
  const HeroRules& rules = play.ruleset.hero;
  const int old_level = hero.level;
  const int old_energy = hero.energy;
  play.Tell(NewSelf{});
  const int level =
      hero.Is(Nature::kDoppelganger) ? old_level : old_level + play.dice.Between(-2, 2);
  if (level < 1) {
    Die(kNewSelfCause, play);
    return;
  }
  Set(Stat::kLevel, std::min(level, kHighestHeroLevel), kNewSelfCause, play);
  // The peak falls as far as the level does, so nothing restores what is lost here.
  Set(Stat::kPeakLevel, std::max(hero.peak_level - std::max(old_level - hero.level, 0), hero.level),
      kNewSelfCause, play);
  if ((sex_may_change || rules.form.gender_may_always_flip) && play.dice.Happens(OneIn(10))) {
    ChangeSex(kNewSelfCause, play);
  }
  ShuffleAttributes(play);
  RenewHitPoints(old_level, play);
  RenewEnergy(old_level, play);
  RenewNutrition(old_energy, play);
  CureSickness(kNewSelfCause, play);
  SetAffliction(Affliction::kStoning, 0, kNewSelfCause, play);
  if (!IsViable(play)) return;
  if (hero.form) EndForm(kNewSelfCause, play);
  if (hero.dead) return;
  FitNewBody(play);
  if (hero.Has(Affliction::kSliming)) {
    SetAffliction(Affliction::kSliming, rules.new_self_sliming_turns, kNewSelfCause, play);
  }
  Retouch(play);
}

}  // namespace polyrules
