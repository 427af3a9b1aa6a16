#pragma once

#include <cstdint>

#include "core/rules/play.h"
// The hero's numbers and conditions: how rules read them, and change them with an event.

namespace polyrules {

// A stat that belongs to a body is the present body's, unless `body` says otherwise.
void Set(Stat stat, int64_t value, Cause cause, Play& play);
void Set(BodyKind body, Stat stat, int64_t value, Cause cause, Play& play);

constexpr Stat ValueOf(Attribute attribute) {
  return static_cast<Stat>(Index(Stat::kStr) + Index(attribute));
}
constexpr Stat PeakOf(Attribute attribute) {
  return static_cast<Stat>(Index(Stat::kPeakStr) + Index(attribute));
}

void SetAffliction(Affliction affliction, int turns_left, Cause cause, Play& play);
void Prolong(Affliction affliction, int turns, Cause cause, Play& play);
void CureSickness(Cause cause, Play& play);
void SetIntrinsic(Power intrinsic, bool has, Cause cause, Play& play);
void SetCircumstance(Circumstance circumstance, bool holds, Play& play);

// The present body loses some of an attribute, unless the hero sustains ability.
void Drain(Attribute attribute, int amount, Cause cause, Play& play);

// Or gains some, up to MostOf, and the peak with it.
void Improve(Attribute attribute, int amount, Cause cause, Play& play);
int MostOf(const World& world, Attribute attribute);

// Nutrition at or below these is weakness from hunger, and hunger.
inline constexpr int kWeakNutrition = 50;
inline constexpr int kHungryNutrition = 150;

// The present body's attribute as formulas use it, with items and hunger.
int Effective(const World& world, Attribute attribute);

// The enchantments of the worn rings of one type.
int RingBonus(const Hero& hero, ObjectId ring);

// Whether the present body has a trait. In some games the natural one has those of the race.
bool BodyIs(const World& world, Trait trait);

bool IsClockwork(const World& world);  // By race or by form.
bool IsBlind(const World& world);
// Whether the Amulet of Yendor weighs on the hero, in a game where it does.
bool SuffersAdversity(const World& world);
// What is left of a physical blow, after half physical damage.
int PhysicalDamage(int amount, const Hero& hero);
bool IsKin(const World& world, SpeciesId species);
bool HasUsableControl(const World& world);

}  // namespace polyrules
