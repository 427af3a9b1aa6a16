#pragma once

#include "core/rules/play.h"

// How a monster withstands magic.

namespace polyrules {

// The attack levels of the resistance roll.
inline constexpr int kWandLevel = 12;
inline constexpr int kPotionLevel = 6;

// By its form, or by what it has.
bool IsMagicResistant(MonsterIndex index, const World& world);

bool MakesResistanceRoll(MonsterIndex index, int attack_level, Play& play);

}  // namespace polyrules
