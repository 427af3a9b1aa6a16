#pragma once

#include <optional>
#include <string_view>

#include "core/rules/play.h"

// When the hero can fight with a second weapon.

namespace polyrules {

// Whether such a hero could in this form, or with kNone in the natural body.
bool IsTwoArmed(const Ruleset& ruleset, const Role& role, const Race& race, SpeciesId form);

// What keeps the hero from it now, in words; nothing if the body and the items allow it.
std::optional<std::string_view> WhyNotTwoWeapons(const World& world);

// Whether a form's blows take turns with the offhand, in a game where they do so unasked.
bool IsOffhandUsable(const World& world);

// It never starts again by itself.
void EndTwoWeaponsIfUnable(Play& play);

}  // namespace polyrules
