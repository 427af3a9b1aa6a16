#include "core/rules/hero/prayer.h"

#include <algorithm>

#include "core/rules/hero/alignment.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/exercise.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/troubles.h"

namespace polyrules {
namespace {

// What a pleased god does.
enum class Help : uint8_t { kNone, kWorstMajor, kAllMajor, kAllMajorOrWorstMinor };

bool IsRebuked(Play& play) {
  const Alignment alignment = PresentAlignment(play.world);
  if (!BodyIs(play.world, Trait::kUndead) || alignment == Alignment::kChaotic) return false;
  return play.dice.Happens(
      OneIn(alignment == Alignment::kLawful ? play.ruleset.hero.prayer.lawful_rebuke_one_in : 10));
}

void Rebuke(Play& play) {
  if (play.hero.form) {
    ForceBack(Cause::kPrayer, play);
  } else {
    Exhaust(Cause::kPrayer, play);
  }
  if (!play.hero.dead) LoseHitPoints(play.dice.Roll(1, 20), Cause::kPrayer, play);
  if (!play.hero.dead) Abuse(Attribute::kCon, play);
}

// That a god does nothing for a hero whose record is 0.
Odds IndifferenceOdds(int luck, const PrayerRules& rules) {
  if (rules.luck_counts_by_thirds) return OneIn(luck <= 1 ? 2 : 2 * (37 + (luck + 1) / 3));
  return OneIn(luck <= 2 ? 2 : 2 * (50 - luck));
}

Help RollHelp(Play& play) {
  constexpr int kStrident = 4;
  const int record = play.hero.alignment_record;
  const int luck = Luck(play.world);
  if (record >= kStrident) {
    return play.dice.AsOneRoll(
        [&] { return static_cast<Help>(std::min(play.dice.Between(1, luck + 2), 3)); });
  }
  return record <= 0 && play.dice.Happens(IndifferenceOdds(luck, play.ruleset.hero.prayer))
             ? Help::kNone
             : Help::kWorstMajor;
}

// Says whether anything was fixed.
bool Grant(Help help, Play& play) {
  constexpr int kMostFixes = 10;
  if (help == Help::kNone) return false;
  if (!FixMajorTrouble(play)) return help == Help::kAllMajorOrWorstMinor && FixMinorTrouble(play);
  for (int fixes = 1; help != Help::kWorstMajor && fixes < kMostFixes; ++fixes) {
    if (play.hero.dead || !FixMajorTrouble(play)) break;
  }
  return true;
}

}  // namespace

bool AngersGod(const World& world) { return Luck(world) < 0 || world.hero.alignment_record < 0; }

void Perform(const Pray& action, Play& play) {
  const Hero& hero = play.hero;
  if (hero.form && BodyIs(play.world, Trait::kDemon) &&
      PresentAlignment(play.world) != play.ruleset.hero.prayer.demons_pray_if) {
    return play.Refuse(Reason::kWrongForm);
  }
  if (action.in_gehennom) return play.Refuse(Reason::kNoGod);
  if (IsRebuked(play)) return Rebuke(play);
  if (AngersGod(play.world)) return play.Refuse(Reason::kGodIsAngry);
  if (hero.alignment_record < 2 && !HasMajorTrouble(play.world))
    AdjustAlignment(1, Cause::kPrayer, play);
  if (!Grant(RollHelp(play), play)) play.Refuse(Reason::kNoEffect);
}

}  // namespace polyrules
