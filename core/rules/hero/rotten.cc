#include "core/rules/hero/rotten.h"

#include <algorithm>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

constexpr Cause kRotCause = Cause::kRottenFood;

void Relish(Play& play) {
  const Body& body = play.hero.body();
  const int gain = play.dice.Total(2, [&](int part) {
    return part == 0 ? play.dice.Roll(2, 2) : play.dice.Roll(1, play.hero.level);
  });
  Set(Stat::kHp, std::max(body.hp, std::min(body.hp + gain, body.max_hp)), kRotCause, play);
  CureSickness(kRotCause, play);
  SetAffliction(Affliction::kBlind, 0, kRotCause, play);
}

}  // namespace

bool IsRotten(Buc buc, Play& play) {
  if (buc == Buc::kBlessed && play.ruleset.hero.meals.blessing_prevents_rot) return false;
  return play.dice.Happens(SuffersAdversity(play.world) ? Chance(13, 49) : OneIn(7));
}

bool SufferRottenMeal(Play& play) {
  using enum Affliction;
  const Hero& hero = play.hero;
  Dice& dice = play.dice;
  const bool eight = play.ruleset.hero.meals.rot == Rot::kEightEffects;
  if (hero.race->kin == Trait::kGhoul) {
    Relish(play);
    return true;
  }
  if (hero.form && hero.form->species == play.ruleset.known_species.otyugh) return true;

  const auto strikes = [&](bool can, int one_in, Affliction affliction, int sides) {
    if (!can || !dice.Happens(OneIn(one_in))) return false;
    Prolong(affliction, dice.Roll(2, sides), kRotCause, play);
    return true;
  };
  if (strikes(true, 4, kConfused, 4) || strikes(eight, 5, kStunned, 4) ||
      strikes(eight, 5, kHallucinating, 10) ||
      strikes(eight || !IsBlind(play.world), 4, kBlind, 10) ||
      strikes(eight, 10, kSlipperyFingers, 4)) {
    return false;
  }
  if (eight && dice.Happens(OneIn(10))) {
    Prolong(kNauseous, 19, kRotCause, play);
  } else if (dice.Happens(OneIn(3))) {
    SetAffliction(kUnconscious, std::max(dice.Roll(1, 10), hero.TurnsLeft(kUnconscious)), kRotCause,
                  play);
    return true;
  } else if (eight && !hero.IsSick() && !hero.Has(Power::kSicknessResistance) &&
             dice.Happens(OneIn(50))) {
    SetAffliction(kFoodPoisoning, dice.Between(25, 49), kRotCause, play);
  }
  return false;
}

}  // namespace polyrules
