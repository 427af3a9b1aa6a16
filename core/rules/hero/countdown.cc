#include "core/rules/hero/countdown.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/item_effects.h"
#include "core/rules/hero/lycanthropy.h"
#include "core/rules/hero/nausea.h"
#include "core/rules/hero/polymorph.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

void ApproachStoneOrSlime(Play& play) {
  const Hero& hero = play.hero;
  const TimeRules& rules = play.ruleset.hero.time;
  const int stoning = hero.TurnsLeft(Affliction::kStoning);
  if (stoning == rules.stoning_paralyses_at && hero.TurnsLeft(Affliction::kParalysed) < 3) {
    SetAffliction(Affliction::kParalysed, 3, Cause::kStoning, play);
  }
  if (!rules.stoning_and_sliming_end_each_other) return;
  if (stoning == 2) SetAffliction(Affliction::kSliming, 0, Cause::kStoning, play);
  const int sliming = hero.TurnsLeft(Affliction::kSliming);
  if (sliming == 2 || sliming == 3) SetAffliction(Affliction::kStoning, 0, Cause::kSliming, play);
}

void TimeOut(Play& play) {
  const Species& form = play.ruleset[play.hero.form->species];
  if (play.hero.Has(Power::kUnchanging)) {
    Set(Stat::kFormTurns, play.dice.Between(1, 100 * form.level + 1), Cause::kAmuletOfUnchanging,
        play);
  } else if (!form.Is(Trait::kWere)) {
    ChangeBack(Cause::kTimeout, play);
  } else if (!LeaveWereForm(Cause::kTimeout, play)) {
    Set(Stat::kFormTurns, play.dice.Between(200, 399), Cause::kLycanthropy, play);
  }
}

// Says whether it has just run out.
bool Drops(Affliction affliction, Play& play) {
  int& turns = play.hero.afflictions[Index(affliction)];
  if (play.hero.dead || turns == 0 || --turns > 0) return false;
  play.Tell(AfflictionChanged{affliction, 0, Cause::kTime});
  if (affliction >= Affliction::kSlipperyFingers) RefreshPowers(play.world);
  return true;
}

void CountDownSickness(Play& play) {
  const bool ill = play.hero.Has(Affliction::kIllness);
  const bool illness_ends = Drops(Affliction::kIllness, play);
  if (!Drops(Affliction::kFoodPoisoning, play) && !illness_ends) return;
  CureSickness(Cause::kTime, play);
  if (!ill && play.ruleset.hero.time.food_poisoning_can_pass &&
      play.dice.Happens(Percent(Effective(play.world, Attribute::kCon)))) {
    Drain(Attribute::kCon, 1, Cause::kSickness, play);
  } else {
    Die(Cause::kSickness, play);
  }
}

int RollWakingTurns(Play& play) {
  return play.dice.Roll(1, play.ruleset.hero.time.most_waking_turns);
}

void Doze(Play& play) {
  const Hero& hero = play.hero;
  const bool stays_awake = hero.Has(Affliction::kUnconscious) || hero.Has(Power::kSleepResistance);
  const int turns = stays_awake ? 0 : play.dice.Roll(1, 20);
  if (turns > 0) SetAffliction(Affliction::kUnconscious, turns, Cause::kRestfulSleep, play);
  SetAffliction(Affliction::kDrowsy, turns + RollWakingTurns(play), Cause::kRestfulSleep, play);
}

void CountDownAfflictions(Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const bool sliming_halts = ruleset.hero.time.unchanging_only_halts_sliming &&
                             play.hero.Wears(ruleset.known_objects.amulet_of_unchanging);
  if (Drops(Affliction::kStoning, play)) Die(Cause::kStoning, play);
  if (!sliming_halts && Drops(Affliction::kSliming, play)) TurnToSlime(play);
  CountDownSickness(play);
  if (Drops(Affliction::kStrangling, play)) Die(Cause::kStrangulation, play);
  using enum Affliction;
  for (const Affliction passing :
       {kStunned, kBlind, kConfused, kHallucinating, kNauseous, kSlipperyFingers, kResistingAcid,
        kInvisible, kSeeingInvisible}) {
    Drops(passing, play);
  }
  if (Drops(kDrowsy, play) && play.hero.Has(Power::kRestfulSleep)) Doze(play);
  if (Drops(kLevitating, play)) Land(play);
  if (Drops(kResistingStoning, play)) TouchWieldedCorpse(play);
}

bool IsAfflicted(const Hero& hero) {
  // Without a branch for each, since it runs on every turn.
  return std::reduce(hero.afflictions.begin(), hero.afflictions.end(), 0, std::bit_or()) != 0;
}

DueChange WhatFallsDue(Play& play) {
  const Hero& hero = play.hero;
  const TimeRules& rules = play.ruleset.hero.time;
  const bool polymorphitis = hero.Has(Power::kPolymorphitis);
  if (polymorphitis && play.dice.Happens(OneIn(rules.polymorphitis_one_in))) {
    return DueChange::kPolymorph;
  }
  const int were_one_in =
      play.world.night ? rules.were_change_at_night_one_in : rules.were_change_one_in;
  if (hero.IsLycanthropic() && !hero.form && play.dice.Happens(OneIn(were_one_in))) {
    return DueChange::kWereChange;
  }
  const bool still_has_cause =
      hero.due_change == DueChange::kPolymorph ? polymorphitis : hero.IsLycanthropic();
  return still_has_cause ? hero.due_change : DueChange::kNone;
}

}  // namespace

void CountDown(Play& play) {
  Hero& hero = play.hero;
  // The countdown began as the amulet went on, but nothing has read it until now.
  if (hero.Has(Power::kRestfulSleep) && !hero.Has(Affliction::kDrowsy)) {
    const Range first = play.ruleset.hero.time.first_waking_turns;
    SetAffliction(Affliction::kDrowsy, play.dice.Between(first.low, first.high),
                  Cause::kRestfulSleep, play);
  }
  if (IsAfflicted(hero)) {
    ApproachStoneOrSlime(play);
    SufferNausea(play);
    if (hero.dead) return;
  }
  if (hero.form && --hero.form->turns_left == 0) TimeOut(play);
  if (IsAfflicted(hero)) CountDownAfflictions(play);
}

void ChangeInvoluntarily(Play& play) {
  Hero& hero = play.hero;
  const DueChange due = WhatFallsDue(play);
  const bool held_back = hero.Has(Power::kUnchanging) || hero.IsHelpless();
  const DueChange waiting = held_back ? due : DueChange::kNone;
  if (std::exchange(hero.due_change, waiting) != waiting) play.Tell(DueChangeSet{waiting});
  if (held_back || due == DueChange::kNone) return;
  play.Tell(
      SourceActed{due == DueChange::kPolymorph ? Source::kPolymorphitis : Source::kLycanthropy});
  if (due == DueChange::kPolymorph) return Polymorph(play);
  if (hero.form_species() == hero.beast) {
    play.Refuse(Reason::kSameForm);
  } else {
    WereChange(play);
  }
}

void EndTurn(Play& play) {
  Drops(Affliction::kUnconscious, play);
  Drops(Affliction::kParalysed, play);
}

void TellTimers(Play& play) {
  const Hero& hero = play.hero;
  if (hero.form) {
    play.Tell(
        StatChanged{Stat::kFormTurns, BodyKind::kForm, 0, hero.form->turns_left, Cause::kTime});
  }
  if (hero.treasury_turns > 0 || hero.Has(Power::kPolymorphsContents)) {
    play.Tell(StatChanged{Stat::kTreasuryTurns, BodyKind::kNatural, 0, hero.treasury_turns,
                          Cause::kTime});
  }
  for (size_t i = 0; i < kAfflictionCount; ++i) {
    if (hero.afflictions[i] > 0) {
      play.Tell(AfflictionChanged{static_cast<Affliction>(i), hero.afflictions[i], Cause::kTime});
    }
  }
}

}  // namespace polyrules
