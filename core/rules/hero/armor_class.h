#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Of the present body. Lower is better.
int ArmorClass(const World& world);

// With no shield, and no suit but a light robe.
bool IsLightlyClad(const World& world);

// An artifact's bonus has started or ended, which the present body's class keeps for good.
void AdjustArmorBonus(int amount, Play& play);
inline constexpr int kArtifactArmorBonus = 2;

}  // namespace polyrules
