#include "core/rules/hero/new_self.h"

#include <algorithm>
#include <cstdlib>

#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/growth.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

constexpr Cause kCause = Cause::kNewSelf;
constexpr Range kMeal{500, 999};

// Halves go away from zero.
int64_t Rounded(int64_t numerator, int64_t denominator) {
  const int64_t magnitude = (2 * std::abs(numerator) + denominator) / (2 * denominator);
  return numerator < 0 ? -magnitude : magnitude;
}

void ShuffleAttributes(Play& play) {
  const Hero& hero = play.hero;
  const Body& body = hero.body();
  for (const Attribute attribute :
       {Attribute::kStr, Attribute::kDex, Attribute::kCon, Attribute::kCha}) {
    const bool form_limits = attribute == Attribute::kStr && hero.form &&
                             play.ruleset.hero.form.strength_has_racial_limit;
    const int least = hero.race->least[attribute];
    const int most = form_limits ? StrengthLimit(play.ruleset, play.ruleset[hero.form->species])
                                 : hero.race->most[attribute];
    const int old_peak = body.peaks[attribute];
    const int peak = std::clamp(old_peak + play.dice.Between(-2, 2), least, most);
    Set(PeakOf(attribute), peak, kCause, play);
    Set(ValueOf(attribute), std::max(least, body.attributes[attribute] * peak / old_peak), kCause,
        play);
  }
}

// Hit points or energy.
struct Pool {
  int64_t current;
  int64_t maximum;
};

Pool Reroll(Pool old, int old_gains, int gains, Play& play) {
  const int64_t extra = Rounded((old.maximum - old_gains) * play.dice.Between(8, 11), 10);
  const int64_t maximum = std::max<int64_t>(extra + gains, play.hero.level);
  return {Rounded(old.current * maximum, std::max<int64_t>(old.maximum, 1)), maximum};
}

// `base` is the part of the maximum that doesn't go with the level.
Pool Scale(Pool old, int base, int old_level, Play& play) {
  int64_t maximum =
      (old.maximum - base) * play.hero.level / old_level + base + play.dice.Between(-9, 9);
  if (base == 0) maximum = std::max<int64_t>(maximum, 0);
  return {old.maximum == 0 ? maximum : old.current * maximum / old.maximum, maximum};
}

void RenewPools(int old_level, Play& play) {
  const Hero& hero = play.hero;
  Pool hp{hero.natural.hp, hero.natural.max_hp};
  Pool energy{hero.energy, hero.max_energy};
  if (hero.Is(Nature::kDoppelganger)) {
    hp = {std::max<int64_t>(hp.current, 10), std::max<int64_t>(hp.maximum, 10)};
    energy = {std::max<int64_t>(energy.current, hero.level),
              std::max<int64_t>(energy.maximum, hero.level)};
  } else if (play.ruleset.hero.new_self_scales_maxima) {
    hp = Scale(hp, 10, old_level, play);
    energy = Scale(energy, 0, old_level, play);
  } else {
    const int hp_gains = HitPointsFromLevels(play);
    const int energy_gains = EnergyFromLevels(play);
    hp = Reroll(hp, hero.hp_from_levels, hp_gains, play);
    energy = Reroll(energy, hero.energy_from_levels, energy_gains, play);
    Set(Stat::kHpFromLevels, hp_gains, kCause, play);
    Set(Stat::kEnergyFromLevels, energy_gains, kCause, play);
  }
  Set(Which::kNatural, Stat::kMaxHp, hp.maximum, kCause, play);
  Set(Which::kNatural, Stat::kHp, hp.current, kCause, play);
  Set(Stat::kMaxEnergy, energy.maximum, kCause, play);
  Set(Stat::kEnergy, energy.current, kCause, play);
}

// An incantifier lives on energy, so that is what a new self refills.
void Feed(int old_energy, Play& play) {
  const Hero& hero = play.hero;
  const int meal = play.dice.Between(kMeal.low, kMeal.high);
  if (!hero.Is(Nature::kIncantifier)) return SetNutrition(meal, kCause, play);
  Set(Stat::kEnergy,
      hero.max_energy < meal ? hero.max_energy : play.dice.Between(kMeal.low, kMeal.high), kCause,
      play);
  FeelHunger(old_energy, hero.energy, play);
}

// Says whether the new self goes on: a saved life ends the matter as surely as a death.
bool IsViable(Play& play) {
  const Body& natural = play.hero.natural;
  if (natural.hp > 0 && natural.max_hp > 0) return true;
  if (!play.hero.Has(Power::kControl)) {
    Die(kCause, play);
    return false;
  }
  Set(Which::kNatural, Stat::kMaxHp, std::max(natural.max_hp, 1), kCause, play);
  Set(Which::kNatural, Stat::kHp, std::max(natural.hp, 1), kCause, play);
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
    Die(kCause, play);
    return;
  }
  Set(Stat::kLevel, std::min(level, kHighestHeroLevel), kCause, play);
  if ((sex_may_change || rules.form.gender_may_always_flip) && play.dice.Happens(OneIn(10)))
    ChangeSex(kCause, play);
  ShuffleAttributes(play);
  RenewPools(old_level, play);
  Feed(old_energy, play);
  CureSickness(kCause, play);
  SetAffliction(Affliction::kStoning, 0, kCause, play);
  if (!IsViable(play)) return;
  if (hero.form) EndForm(kCause, play);
  if (hero.dead) return;
  if (hero.Has(Affliction::kSliming))
    SetAffliction(Affliction::kSliming, rules.new_self_sliming_turns, kCause, play);
  Retouch(play);
}

}  // namespace polyrules
