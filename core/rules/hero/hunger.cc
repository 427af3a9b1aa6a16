#include "core/rules/hero/hunger.h"

#include <algorithm>

#include "core/rules/hero/death.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

void Faint(int nourishment, Play& play) {
  constexpr int kClockworkTurns = 5;
  if (play.hero.IsHelpless()) return;
  SetAffliction(Affliction::kUnconscious,
                IsClockwork(play.world) ? kClockworkTurns : 10 - nourishment / 10, Cause::kHunger,
                play);
}

}  // namespace

int Nourishment(const Hero& hero) {
  return hero.Is(Nature::kIncantifier) ? hero.energy : hero.nutrition;
}

void FeelHunger(int before, int after, Play& play) {
  const bool weak = after <= kWeakNutrition;
  if (!play.ruleset.hero.hunger_drains_strength || weak == (before <= kWeakNutrition)) return;
  if (weak) return LoseStrength(1, Cause::kHunger, play);
  Improve(Attribute::kStr, 1, Cause::kHunger, play);
}

void SetNutrition(int64_t nutrition, Cause cause, Play& play) {
  const int before = play.hero.nutrition;
  Set(Stat::kNutrition, nutrition, cause, play);
  if (!play.hero.Is(Nature::kIncantifier)) FeelHunger(before, play.hero.nutrition, play);
}

void PayNourishment(int amount, Cause cause, Play& play) {
  const Hero& hero = play.hero;
  const int before = Nourishment(hero);
  if (hero.Is(Nature::kIncantifier)) {
    Set(Stat::kEnergy, std::max(before - amount, 0), cause, play);
  } else {
    Set(Stat::kNutrition, int64_t{before} - amount, cause, play);
  }
  const int after = Nourishment(hero);
  if (after <= 0) {
    if (before > 0 || play.dice.Happens(Chance(1 - after / 10, 20 - after / 10))) {
      Faint(after, play);
    } else if (after < -(200 + 20 * Effective(play.world, Attribute::kCon))) {
      Die(Cause::kStarvation, play);
      return;
    }
  }
  FeelHunger(before, after, play);
}

void LoseStrength(int amount, Cause cause, Play& play) {
  const Range each = play.ruleset.hero.meals.hit_points_for_strength;
  const int excess =
      std::clamp(3 - (play.hero.body().attributes[Attribute::kStr] - amount), 0, amount);
  Drain(Attribute::kStr, amount - excess, cause, play);
  if (excess == 0) return;
  const int harm =
      play.dice.Total(excess, [&](int) { return play.dice.Between(each.low, each.high); });
  Set(Stat::kMaxHp, std::max(1, play.hero.body().max_hp - harm), cause, play);
  LoseHitPoints(harm, cause, play);
}

}  // namespace polyrules
