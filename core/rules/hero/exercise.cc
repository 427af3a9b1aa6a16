#include "core/rules/hero/exercise.h"

#include <algorithm>
#include <cstdlib>

#include "core/rules/hero/hunger.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

size_t CounterOf(Attribute attribute) {
  return std::ranges::find(kExercised, attribute) - kExercised.begin();
}

Stat StatOf(size_t counter) { return static_cast<Stat>(Index(Stat::kStrExercise) + counter); }

void MoveCounter(Attribute attribute, bool abused, Play& play) {
  if (attribute != Attribute::kWis && play.hero.form && play.world.polyinit == SpeciesId::kNone)
    return;
  play.Tell(Exercised{attribute, abused});
  const size_t counter = CounterOf(attribute);
  int& value = play.hero.exercise[counter];
  if (!play.dice.Wants(Detail::kExercise) || std::abs(value) >= kMostExercise) return;
  const bool moves =
      play.dice.Happens(abused ? OneIn(2) : Chance(18 - Effective(play.world, attribute), 19));
  // Every polymorph comes here, and a branch on a coin's toss is mispredicted half the time.
  const int step = static_cast<int>(moves) * (abused ? -1 : 1);
  value += step;
  if (play.log != nullptr && moves) {
    const BodyKind body = play.hero.form ? BodyKind::kForm : BodyKind::kNatural;
    play.Tell(StatChanged{StatOf(counter), body, step, value, Cause::kExercise});
  }
}

void ExerciseByHunger(Play& play) {
  constexpr int kSatiated = 1000;
  const int nourishment = Nourishment(play.hero);
  const bool monk = play.hero.Is(Nature::kMonk);
  const bool abuses = play.ruleset.hero.exercise.hunger_abuses;
  if (nourishment > kSatiated) {
    Abuse(Attribute::kDex, play);
    if (monk) Abuse(Attribute::kWis, play);
  } else if (nourishment > kHungryNutrition) {
    Exercise(Attribute::kCon, play);
  } else if (nourishment <= kWeakNutrition) {
    if (abuses) Abuse(nourishment > 0 ? Attribute::kStr : Attribute::kCon, play);
    if (monk && nourishment > 0) Exercise(Attribute::kWis, play);
  }
}

void ExerciseByLoad(Play& play) {
  using enum Encumbrance;
  const Encumbrance load = EncumbranceOf(play.world);
  if (load == kStressed || load == kStrained) Exercise(Attribute::kStr, play);
  if (load == kStrained || load == kOvertaxed) Abuse(Attribute::kDex, play);
  if (load == kOvertaxed) Abuse(Attribute::kCon, play);
}

bool IsPassedOver(Attribute attribute, int counter, const World& world) {
  const ExerciseRules& rules = world.ruleset->hero.exercise;
  const int value = world.hero.body().attributes[attribute];
  if (world.hero.form && attribute != Attribute::kWis && !rules.checks_change_forms) return true;
  if (counter > 0) return value >= std::min(18, MostOf(world, attribute));
  return value <= 3 || (value >= 18 && rules.high_values_never_fall);
}

// Says whether the attribute changed.
bool SettleCounter(Attribute attribute, int counter, Play& play) {
  const int spared = play.ruleset.hero.exercise.spared_loss_one_in;
  const int weight = attribute == Attribute::kWis ? std::abs(counter) : 2 * std::abs(counter) / 3;
  if (IsPassedOver(attribute, counter, play.world) ||
      !play.dice.Happens(Chance(weight + 1, kMostExercise))) {
    return false;
  }
  const int before = play.hero.body().attributes[attribute];
  if (counter > 0) {
    Improve(attribute, 1, Cause::kExercise, play);
  } else if (spared == 0 || !play.dice.Happens(OneIn(spared))) {
    Drain(attribute, 1, Cause::kExercise, play);
  }
  return play.hero.body().attributes[attribute] != before;
}

void CheckExercise(Play& play) {
  const Hero& hero = play.hero;
  for (size_t i = 0; i < kExercised.size(); ++i) {
    const int counter = hero.exercise[i];
    if (counter != 0)
      Set(StatOf(i), SettleCounter(kExercised[i], counter, play) ? 0 : counter / 2,
          Cause::kExercise, play);
  }
  const Range between = play.ruleset.hero.exercise.turns_between_checks;
  const int turns = between.high > 0 ? play.dice.Between(between.low, between.high)
                                     : 600 + 10 * play.dice.Roll(1, hero.level);
  Set(Stat::kNextExerciseCheck, int64_t{hero.next_exercise_check} + turns, Cause::kExercise, play);
}

}  // namespace

void Exercise(Attribute attribute, Play& play) { MoveCounter(attribute, /*abused=*/false, play); }
void Abuse(Attribute attribute, Play& play) { MoveCounter(attribute, /*abused=*/true, play); }

void ExerciseWithTime(Play& play) {
  const Hero& hero = play.hero;
  const int64_t turn = play.world.turn;
  if (turn % 10 == 0) {
    ExerciseByHunger(play);
    ExerciseByLoad(play);
  }
  if (turn % 5 == 0) {
    if (hero.intrinsics.Has(Power::kRegeneration) || PowersOfOrigin(hero).Has(Power::kRegeneration))
      Exercise(Attribute::kStr, play);
    if (hero.IsSick() || hero.Has(Affliction::kNauseous)) Abuse(Attribute::kCon, play);
    if (hero.Has(Affliction::kConfused) || hero.Has(Affliction::kHallucinating))
      Abuse(Attribute::kWis, play);
    if (hero.Has(Affliction::kStunned)) Abuse(Attribute::kDex, play);
  }
  if (turn >= hero.next_exercise_check && !hero.IsHelpless()) CheckExercise(play);
}

}  // namespace polyrules
