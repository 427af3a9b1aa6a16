#pragma once

#include "core/rules/play.h"
// Taking a form, and leaving it.

namespace polyrules {

// The gender and attributes with which a form starts, before any roll.
Form BlankForm(const World& world, SpeciesId species);

// The most strength that a form can have, in a game that limits it.
int StrengthLimit(const Ruleset& ruleset, const Species& form);

// What a form has as its turns left where that detail isn't wanted. No real one has as many.
inline constexpr int kUnrolledDuration = kLargestStat + 1;
inline constexpr int kUnrolledBriefDuration = kLargestStat + 2;

int RollDuration(SpeciesId species, Play& play);
// The duration after a blessed potion, in a game where that makes it brief.
int Shortened(int turns, Dice& dice);

struct FormOptions {
  Cause cause = Cause::kPolymorph;
  bool gender_may_flip = false;  // As in an ordinary polymorph. Some games always allow it.
  bool even_if_genocided = false;
};

// Says whether the form was taken; retouching may have ended it since.
bool TakeForm(SpeciesId species, FormOptions options, Play& play);

// A polyinit hero's first form, which is taken before the hero has any attributes or items.
void StartInForm(SpeciesId species, Play& play);

// The form is discarded, and a self-genocided hero dies.
void EndForm(Cause cause, Play& play);

// The same with all that follows it. `cause` is kHitPointLoss if the form has none left.
void ChangeBack(Cause cause, Play& play);

// Its last step, which in some games may halve the natural hit points.
void Exhaust(Cause cause, Play& play);
// Changing back that unchanging doesn't prevent, and in one game makes fatal.
void ForceBack(Cause cause, Play& play);

// Any change of body decides anew whether the hero uses two weapons, rides, holds, hides and is
// strangled.
void FitNewBody(Play& play);

bool IsSelfGenocided(const World& world);

}  // namespace polyrules
