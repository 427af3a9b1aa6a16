#pragma once

#include "core/rules/monster/choice.h"
#include "core/rules/play.h"
// What a monster wears, carries and drops.

namespace polyrules {

// Null if the slot is empty.
Item* WornBy(MonsterIndex index, Slot slot, World& world);

// What an item gives the monster that holds it, as it is worn, wielded or carried now.
Powers PowersForMonster(const Ruleset& ruleset, const Item& item);
Powers BelongingsPowers(MonsterIndex index, const World& world);
int CancellationOf(MonsterIndex index, const World& world);
int ArmorClassOf(MonsterIndex index, const World& world);

inline bool WieldsWeapons(const Species& form) { return form.Has(AttackMethod::kWeapon); }
Influences InfluencesOn(MonsterIndex index, const World& world);

// Applies the armour table to what a monster wears, after a change.
void ShedArmor(MonsterIndex index, Play& play);

void DropEverything(MonsterIndex index, Play& play);
void Destroy(const Item& item, Cause cause, Play& play);
void Shed(const Item& item, Cause cause, Play& play);

// Puts a new stack on a monster's square.
void Leave(Item item, MonsterIndex index, Play& play);

// A worn item has reverted, and comes off if it no longer fits.
void RefitOnMonster(Item& item, Play& play);

}  // namespace polyrules
