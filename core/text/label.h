#pragma once

#include <span>
#include <string_view>

#include "core/catalog/ruleset.h"

namespace polyrules {

// The one of `types` that a player's label spells, or else kNone. The label may leave out the
// words that the look has ("holding", "magic", "luck"), or be initials ("MR", "BoH").
ObjectId TypeSpeltBy(const Ruleset& ruleset, std::string_view label,
                     std::span<const ObjectId> types);

}  // namespace polyrules
