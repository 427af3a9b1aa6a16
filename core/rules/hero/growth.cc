#include "core/rules/hero/growth.h"

#include <algorithm>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

size_t StageOf(int level, const Role& role) {
  if (level == 1) return Index(Stage::kStart);
  return Index(level - 1 < role.high_level ? Stage::kLow : Stage::kHigh);
}

int ConstitutionBonus(int constitution) {
  if (constitution <= 6) return constitution == 3 ? -2 : -1;
  if (constitution <= 16) return constitution <= 14 ? 0 : 1;
  return std::min(constitution - 15, 4);
}

int RollBoth(Gain role, Gain race, Dice& dice) {
  const int roles = role.fixed + dice.Roll(1, role.die);
  return roles + race.fixed + dice.Roll(1, race.die);
}

int HitPointGain(int level, int bonus, Play& play) {
  const Hero& hero = play.hero;
  const size_t stage = StageOf(level, *hero.role);
  return std::max(1, RollBoth(hero.role->hp[stage], hero.race->hp[stage], play.dice) +
                         (level == 1 ? 0 : bonus));
}

// It may be 0.
int EnergyGain(int level, int wisdom, Play& play) {
  const Hero& hero = play.hero;
  const size_t stage = StageOf(level, *hero.role);
  const Gain role = hero.role->energy[stage];
  const Gain race = hero.race->energy[stage];
  if (level == 1) return RollBoth(role, race, play.dice);
  return (role.fixed + race.fixed + play.dice.Between(0, wisdom / 2 + role.die + race.die - 1)) *
         hero.role->energy_quarters / 4;
}

}  // namespace

int HitPointsFromLevels(Play& play) {
  const int bonus = ConstitutionBonus(Effective(play.world, Attribute::kCon));
  return play.dice.Total(play.hero.level, [&](int i) { return HitPointGain(i + 1, bonus, play); });
}

int EnergyFromLevels(Play& play) {
  const int wisdom = Effective(play.world, Attribute::kWis);
  return play.dice.Total(play.hero.level,
                         [&](int i) { return std::max(1, EnergyGain(i + 1, wisdom, play)); });
}

int HitPointsOfLostLevel(int level, Play& play) {
  const int constitution = Effective(play.world, Attribute::kCon);
  const int hardiest_bonus = constitution <= 22 ? 5 : 6;
  const int gain = HitPointGain(
      level, constitution <= 20 ? ConstitutionBonus(constitution) : hardiest_bonus, play);
  if (!play.hero.Is(Nature::kCaveman) || play.hero.literate) return gain;
  const int new_level = level - 1;
  return gain + (new_level <= 3 ? 1 : play.dice.Roll(1, new_level <= 7 ? 2 : 3));
}

int EnergyOfLostLevel(int level, Play& play) {
  return EnergyGain(level, Effective(play.world, Attribute::kWis), play);
}

}  // namespace polyrules
