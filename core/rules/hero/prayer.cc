#include "core/rules/hero/prayer.h"

#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/lycanthropy.h"

namespace polyrules {
namespace {

bool IsRebuked(Play& play) {
  const Hero& hero = play.hero;
  if (!play.ruleset[hero.form_species()].Is(Trait::kUndead)) return false;
  return hero.alignment == Alignment::kLawful ||
         (hero.alignment == Alignment::kNeutral && play.dice.Happens(OneIn(10)));
}

// An undead form is undone, unchanging or not.
void Rebuke(Play& play) {
  if (play.hero.Has(Power::kUnchanging) && play.ruleset.hero.death.unchanging_always_kills) {
    Die(Cause::kPrayer, play);
  } else {
    ChangeBack(Cause::kPrayer, play);
  }
  if (!play.hero.dead) LoseHitPoints(play.dice.Roll(1, 20), Cause::kPrayer, play);
}

void FixHandlessForm(Play& play) {
  if (!play.hero.Has(Power::kUnchanging)) return ChangeBack(Cause::kPrayer, play);
  Item* const amulet = play.hero.Worn(Slot::kAmulet);
  if (amulet == nullptr || amulet->type != play.ruleset.known_objects.amulet_of_unchanging ||
      !amulet->IsCursed()) {
    return play.Refuse(Reason::kUnchanging);
  }
  amulet->buc = Buc::kUncursed;
  play.Tell(ItemAltered{*amulet, Cause::kPrayer});
}

}  // namespace

void Perform(const Pray& action, Play& play) {
  const Hero& hero = play.hero;
  if (action.in_gehennom) return play.Refuse(Reason::kNoGod);
  if (IsRebuked(play)) return Rebuke(play);
  const bool curable =
      hero.IsLycanthropic() && !hero.Is(Nature::kLycanthrope) && !hero.Is(Nature::kLunatic);
  if (curable) Perform(CureLycanthropy{}, play);
  if (!hero.dead && play.ruleset[hero.form_species()].Is(Trait::kNoHands)) {
    FixHandlessForm(play);
  } else if (!curable) {
    play.Refuse(Reason::kNoEffect);
  }
}

}  // namespace polyrules
