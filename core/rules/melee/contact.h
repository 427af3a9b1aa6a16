#pragma once

#include <optional>
#include <span>

#include "core/rules/melee/round.h"
#include "core/rules/play.h"

// Which attacks the hero's body makes, with what, and which of them a petrifier answers.

namespace polyrules {

// The species whose attacks the present body has.
const Species& FightingBody(const World& world);
// With a second for the natural body, where two weapons give it that.
std::span<const NaturalAttack> AttacksOf(const World& world);

// One attack as it is made.
struct Contact {
  NaturalAttack attack;
  bool is_blow = false;  // Made with a weapon or a fist, in place of its own dice.
  bool is_other_hand = false;
  std::optional<Item> weapon;  // Of a blow.
};

// Takes the round's next attack. Nothing if the body leaves it out, or it is no part of melee.
std::optional<Contact> NextContact(Round& round, const World& world);

// Whether the hero skips it, so as not to touch this target.
bool HoldsBack(const Contact& contact, SpeciesId target, const World& world);

// What comes of it as it hits: kMade, or a stoning of either side.
Blow BlowOf(const Contact& contact, SpeciesId target, const World& world);

void Perform(const Attack& action, Play& play);

}  // namespace polyrules
