#pragma once

#include "core/rules/play.h"
// The three ways in which the hero's state settles a polymorph.

namespace polyrules {

enum class SpecialCase : uint8_t { kNone, kDragon, kLycanthropy, kVampire };

SpecialCase FirstOpenCase(const World& world);

// The dragon whose armour the hero could merge with, or kNone.
SpeciesId DragonOfArmor(const World& world);
bool IsVampireCaseOpen(const World& world);

void MergeWithDragonArmor(Cause cause, Play& play);

// `named` is what the prompt gave, or kNone if there was no prompt.
void FollowLycanthropy(SpeciesId named, Play& play);
void ShiftAsVampire(SpeciesId named, bool must_confirm, Play& play);

}  // namespace polyrules
