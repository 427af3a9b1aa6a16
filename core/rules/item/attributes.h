#pragma once

#include "core/rules/play.h"
// What a new item keeps of the old one, and what it gets afresh.

namespace polyrules {

// Where items have their own material it is that of the type drawn, whatever the type in the end.
Material NewMaterial(ObjectId drawn, ObjectId type, Play& play);

// Makes `item` a new one of this type and material, with all that it keeps of `old`.
void Inherit(Item& item, const Item& old, ObjectId type, Material material, const Ruleset& ruleset);

void RollFreshAttributes(Item& item, Play& play);

}  // namespace polyrules
