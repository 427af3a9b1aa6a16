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
void CureSickness(Cause cause, Play& play);
void SetIntrinsic(Power intrinsic, bool has, Cause cause, Play& play);
void AdjustAlignment(int amount, Cause cause, Play& play);
void Exercise(Attribute attribute, bool abused, Play& play);

// The present body loses some of an attribute, unless the hero sustains ability.
void Drain(Attribute attribute, int amount, Cause cause, Play& play);

// Nutrition at or below this is weakness from hunger.
inline constexpr int kWeakNutrition = 50;

// What the hero lives on has gone from one amount to another, which may cost or restore strength.
void FeelHunger(int before, int after, Play& play);
void SetNutrition(int64_t nutrition, Cause cause, Play& play);

// The sum of the enchantments of what the hero wears that adds to an attribute.
int ItemBonus(const World& world, Attribute attribute);

// The present body's attribute as formulas use it, with items and hunger.
int Effective(const World& world, Attribute attribute);

// Whether the present body has a trait. In some games the natural one has those of the race.
bool BodyIs(const World& world, Trait trait);

bool IsKin(const World& world, SpeciesId species);
bool HasUsableControl(const World& world);

}  // namespace polyrules
