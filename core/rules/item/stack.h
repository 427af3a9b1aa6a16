#pragma once

#include "core/rules/play.h"
// What polymorph does to one stack, before the pile around it matters.

namespace polyrules {

// A stack of more units shudders more often.
inline constexpr int kLargeStack = 4;

// Never changed, destroyed or consumed.
bool IsIndestructible(const Ruleset& ruleset, const Item& item);
// Left alone by every beam and potion.
bool IsImmune(const Ruleset& ruleset, const Item& item);

// Rolls whether a stack is left alone. If it isn't, the conduct is broken.
bool Resists(const Item& item, Play& play);
// The same without any immunity, for a potion of polymorph that is itself dipped.
bool ResistsByChance(const Item& item, Play& play);

// The chance that a stack which didn't resist shudders instead of changing.
Odds ShudderOdds(const ObjectType& type, const Item& item);

struct Hit {
  bool affected = false;
  bool seeded = false;  // A golem, of the stack's material.
  bool destroyed = false;
  bool emptied = false;  // The stack that held the contents is no more.
};

// A beam hits a stack. `may_seed` is false once another stack of the pile has seeded a golem.
Hit HitStack(Item& item, bool may_seed, Play& play);

}  // namespace polyrules
