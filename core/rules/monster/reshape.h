#pragma once

#include "core/rules/play.h"
// A monster's new body. Nothing here tells events or touches items, so it also serves a monster
// that isn't in the world.

namespace polyrules {

enum class Sex : uint8_t { kMayFlip, kStays };

// Gives a monster the body of `form`. Fails if that is kNone, genocided or its present form.
bool Reshape(Monster& monster, SpeciesId form, Play& play, Sex sex = Sex::kMayFlip);

// A shapeshifter that isn't a shifter becomes one, unless the hero is protected from them.
bool BecomeShifterIfAble(Monster& monster, const World& world);

// What a timer holds where that detail isn't wanted. No real one is as long.
inline constexpr int kUnrolledTimer = kLargestStat + 1;

// How long a temporary change lasts.
int RollTimer(Play& play);

}  // namespace polyrules
