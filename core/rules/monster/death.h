#pragma once

#include "core/rules/play.h"

namespace polyrules {

struct Killer {
  Cause cause{};
  bool is_hero = false;
};

// Whether the monster exists and lives. If not, the action is refused.
bool IsThere(MonsterIndex index, Play& play);

// Takes hit points, and kills at 0. Returns whether it had any left.
bool Hurt(MonsterIndex index, int amount, Killer killer, Play& play);

// It may yet revert, have its life saved, or rise.
void Kill(MonsterIndex index, Killer killer, Play& play);

// What becomes of a pet's tameness when it returns to life.
void ShakeTameness(Monster& monster, Play& play);

// The monsters' part of a genocide, once the species is marked.
void WipeOut(SpeciesId victim, Play& play);

void Perform(const HurtMonster& action, Play& play);
void Perform(const StoneMonster& action, Play& play);

}  // namespace polyrules
