#pragma once

#include "core/rules/play.h"
// What a new item keeps of the old one, and what it gets afresh.

namespace polyrules {

// Where items have their own material it is that of the type drawn, whatever the type in the end.
Material NewMaterial(ObjectId drawn, ObjectId type, Play& play);

// Makes `item` a new one of this type and material, in its own class, with only what it keeps. A
// book's readings are left for FuseAndDegrade.
void Renew(Item& item, ObjectId type, Material material, const Ruleset& ruleset);

// What RollFreshAttributes rolls. No zap reads any of them, and they are rolled aside.
inline constexpr Details kFreshAttributes = {Detail::kRingEnchantment, Detail::kCharges,
                                             Detail::kItemSpecies, Detail::kFinish};

void RollFreshAttributes(Item& item, Play& play);

}  // namespace polyrules
