#include "core/rules/hero/polymorph.h"

#include "core/rules/body.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/exercise.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/new_self.h"
#include "core/rules/hero/prompt.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/special_cases.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool SuffersShock(Play& play) {
  const int safe = play.ruleset.hero.shock_below_constitution;
  if (!play.dice.Happens(Chance(safe - Effective(play.world, Attribute::kCon), safe + 1))) {
    return false;
  }
  play.Tell(SystemShock{});
  LoseHitPoints(play.dice.Roll(1, kShockDamageSides), Cause::kSystemShock, play);
  if (!play.hero.dead) Abuse(Attribute::kCon, play);
  return true;
}

void FollowSpecialCase(SpecialCase open, Play& play) {
  if (open == SpecialCase::kDragon) return MergeWithDragonArmor(Cause::kPolymorph, play);
  if (open == SpecialCase::kLycanthropy) return FollowLycanthropy(SpeciesId::kNone, play);
  ShiftAsVampire(SpeciesId::kNone, /*must_confirm=*/false, play);
}

// Says whether the prompt's choice led to a special case.
bool Diverts(PromptResult choice, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const KnownSpecies& known = ruleset.known_species;
  const bool gave_up =
      choice.end == PromptResult::End::kGaveUp || choice.end == PromptResult::End::kCancelled;
  const SpeciesId dragon = DragonOfArmor(play.world);
  const bool names_shape = choice.species == known.wolf || choice.species == known.fog_cloud ||
                           ruleset[choice.species].Is(Trait::kBat);
  if (choice.end == PromptResult::End::kLycanthropy) {
    FollowLycanthropy(choice.species, play);
  } else if (dragon != SpeciesId::kNone && (gave_up || choice.species == dragon)) {
    if (ruleset.hero.prompt.confirms_merging && play.Declines()) {
      play.Refuse(Reason::kDeclined);
    } else {
      MergeWithDragonArmor(Cause::kPolymorph, play);
    }
  } else if (ruleset.hero.prompt.is_versatile && (gave_up || names_shape) &&
             IsVampireCaseOpen(play.world)) {
    ShiftAsVampire(choice.species, /*must_confirm=*/true, play);
  } else {
    return false;
  }
  return true;
}

Odds NewSelfOdds(SpeciesId species, const World& world) {
  const Hero& hero = world.hero;
  if (!hero.Is(Nature::kDoppelganger)) return OneIn(5);
  return hero.TimesEaten(species) > 0 && hero.level >= (*world.ruleset)[species].level ? Odds{}
                                                                                       : OneIn(20);
}

// The chosen species, or else a random one; or kNone for a new self in its place.
SpeciesId FormOrNewSelf(SpeciesId chosen, bool sure, Play& play) {
  const Tickets forms = play.ruleset.lotteries.hero_forms.tickets();
  const SpeciesId species = chosen != SpeciesId::kNone ? chosen : play.dice.Pick<SpeciesId>(forms);
  if (play.ruleset[species].Is(Trait::kNoPolymorph) || IsKin(play.world, species)) {
    return SpeciesId::kNone;
  }
  return !sure && play.dice.Happens(NewSelfOdds(species, play.world)) ? SpeciesId::kNone : species;
}

// The ordinary end of a polymorph.
void Become(SpeciesId chosen, bool sure, Play& play) {
  const SpeciesId species = play.dice.AsOneRoll([&] { return FormOrNewSelf(chosen, sure, play); });
  if (species == SpeciesId::kNone) {
    BecomeNewSelf(/*sex_may_change=*/true, play);
  } else if (TakeForm(species, {.gender_may_flip = true}, play) &&
             play.ruleset[species].Is(Trait::kMakesUnchanging)) {
    SetIntrinsic(Power::kUnchanging, true, Cause::kForm, play);
  }
  if (play.ruleset.hero.form.retouching == Retouching::kOnlyCorpses) TouchWieldedCorpse(play);
}

}  // namespace

bool IsAskedForForm(const World& world) {
  return world.hero.Is(Nature::kDoppelganger) || HasUsableControl(world);
}

void Polymorph(Play& play) {
  const Hero& hero = play.hero;
  if (IsAskedForForm(play.world)) {
    if (const PromptResult choice = Prompt(play); !Diverts(choice, play)) {
      Become(choice.species, /*sure=*/false, play);
    }
  } else if (const SpecialCase open = FirstOpenCase(play.world); open != SpecialCase::kNone) {
    FollowSpecialCase(open, play);
  } else if (hero.Has(Power::kControl) || !SuffersShock(play)) {
    Become(SpeciesId::kNone, /*sure=*/false, play);
  }
}

void PolymorphBriefly(Play& play) {
  if (FirstOpenCase(play.world) != SpecialCase::kNone) {
    Polymorph(play);
  } else if (const PromptResult choice = Prompt(play);
             choice.end != PromptResult::End::kCancelled) {
    Become(choice.species, /*sure=*/true, play);
  }
  if (play.hero.dead || !play.hero.form) return;
  int& turns = play.hero.form->turns_left;
  if (play.dice.Wants(Detail::kFormTurns)) {
    Set(Stat::kFormTurns, Shortened(turns, play.dice), Cause::kPolymorph, play);
  } else {
    turns = kUnrolledBriefDuration;
  }
}

}  // namespace polyrules
