#pragma once

#include <algorithm>
#include <cstdint>

#include "core/rules/play.h"
// What the hero's forms and monsters' bodies have in common.

namespace polyrules {

int HitDieSides(const Ruleset& ruleset, const Species& species);

// Of a species whose base level is above kHighestLevel.
inline int FixedHitPoints(const Species& species) { return 2 * (species.level - 6); }

// The maximum hit points of a body of this species and level.
int RollHitPoints(const Species& species, int level, Play& play);

// What the shape of a body alone does to armour in a slot: kWorn if it fits.
Fate ArmorFate(const Ruleset& ruleset, const Species& species, const Item& item);

// The dragon whose scales these are, or are melded onto it; kNone for anything else.
inline SpeciesId DragonOf(const Ruleset& ruleset, const Item& item) {
  return ruleset[item.scales != ObjectId::kNone ? item.scales : item.type].dragon;
}

// What a worn piece takes off armour class.
int ArmorValue(const Ruleset& ruleset, const Item& item);
inline constexpr int kAmuletOfGuardingBonus = 2;

// A crysknife is a worm tooth again once nobody holds it.
void DecayIfCrysknife(Item& item, Play& play);

// Adds up magic cancellation, a worn item at a time.
class Cancellation {
 public:
  void Add(const Ruleset& ruleset, const Item& item);
  void AddProtection() { bonus_ = std::max(bonus_, 1); }
  int level() const { return std::min(best_ + bonus_, 3); }

 private:
  int best_ = 0;
  int bonus_ = 0;
};

// The chance that the magic of an attack, such as a genetic engineer's claw, is negated.
Odds NegationOdds(const Ruleset& ruleset, int cancellation);
inline constexpr int kEngineerClawSides = 4;
inline constexpr int kShockDamageSides = 30;

// Whether a trap changes these boots, which may be null, in place of their wearer.
bool TurnsTraps(const Ruleset& ruleset, const Item* boots);
// The same, and if so it does.
bool TurnTrap(Item* boots, Play& play);

// Whether an amulet of life saving, which is used up either way, does its job.
bool LifeSavingWorks(const Item& amulet, Play& play);

bool IsHatedBy(const Species& species, Material material);
bool HatesAnyMetal(const Species& species);

// Holds a number within what a world can store.
inline int Bounded(int64_t value) {
  return static_cast<int>(std::clamp<int64_t>(value, -kLargestStat, kLargestStat));
}

}  // namespace polyrules
