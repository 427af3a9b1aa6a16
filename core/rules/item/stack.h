#pragma once

#include <algorithm>
#include <limits>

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
Odds ShudderOdds(const ObjectTraits& type, const Item& item);

// That one unit of a stack that shudders seeds a golem.
constexpr Odds SeedingOdds(int luck) { return OneIn(45 + luck); }

// A stack that shudders loses from one unit up to this many, each as likely.
constexpr int MostUnitsLost(int quantity) {
  return quantity > std::numeric_limits<int16_t>::max() ? 30'000 : std::max(quantity - 1, 1);
}

// What a beam did to a stack.
class Hit {
 public:
  static constexpr Hit Changed() { return Hit(kAffected | kEmptied); }
  static constexpr Hit Shuddered(bool seeded, bool destroyed) {
    return Hit(kAffected | kShuddered | (seeded ? kSeeded : 0) |
               (destroyed ? kDestroyed | kEmptied : 0));
  }
  // It shuddered, but is of a kind that loses nothing by that.
  static constexpr Hit Unharmed() { return Hit(kAffected); }
  constexpr Hit() = default;

  bool affected() const { return (bits_ & kAffected) != 0; }
  bool seeded() const { return (bits_ & kSeeded) != 0; }  // A golem, of the stack's material.
  bool destroyed() const { return (bits_ & kDestroyed) != 0; }
  bool shuddered() const { return (bits_ & kShuddered) != 0; }
  // The stack that held the contents is no more.
  bool emptied() const { return (bits_ & kEmptied) != 0; }

  // Then each of those says whether it is so of either.
  void operator|=(Hit other) { bits_ |= other.bits_; }

 private:
  static constexpr unsigned kAffected = 1, kSeeded = 2, kDestroyed = 4, kEmptied = 8,
                            kShuddered = 16;
  constexpr explicit Hit(unsigned bits) : bits_(bits) {}

  unsigned bits_ = 0;
};

// A beam hits a stack. `seeding` is from SeedingOdds, or nil once another stack of the pile has
// seeded a golem.
Hit HitStack(Item& item, Odds seeding, Play& play);

}  // namespace polyrules
