#pragma once

#include "core/rules/play.h"

namespace polyrules {

// How a monster's belongings bear on the form that it takes.
struct Influences {
  SpeciesId dragon{};  // Whose scales it wears.
  bool holds_candelabrum = false;
};

bool IsVampireShifter(const Ruleset& ruleset, const Monster& monster);

// One candidate of a vampire shifter's.
SpeciesId DrawVampireShape(const Monster& monster, Influences influences, Play& play);

// A vampire's fog cloud or bat, the hero's too.
SpeciesId DrawFogOrBat(Play& play);

// The form of a random change: the first acceptable candidate, or kNone if no try finds one.
SpeciesId DrawForm(const Monster& monster, Influences influences, Play& play);

}  // namespace polyrules
