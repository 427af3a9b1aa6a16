#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether the present body is hurt by the touch of this.
bool Hates(const World& world, Material material);

// Whether the item is in use, and its touch could harm the present body.
bool MayHurt(const Item& item, const World& world);

// The hero touches one item: an artifact may blast, and a bane or a hated metal hurts. Says whether
// the hero lives and can hold it. It spoils pointers into the pack.
bool Touch(Item item, Play& play);

// Touches all that is in use, and takes off what can't be held. A weapon goes to `weapon_fate`.
void TouchAllInUse(Fate weapon_fate, Play& play);

// What a new body does: all that, and then a wielded corpse may stone.
void Retouch(Play& play);

// Only the corpse, in the games where that is all, and there not after every change.
void TouchWieldedCorpse(Play& play);

bool IsPetrifyingCorpse(const Ruleset& ruleset, const Item& item);
bool WieldsPetrifyingCorpse(const World& world);

}  // namespace polyrules
