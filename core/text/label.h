#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/ruleset.h"

namespace polyrules {

// The one of `types` that a player's label spells, or else kNone. The label may leave out the
// words that the look has ("holding", "magic", "luck"), or be initials ("MR", "BoH").
ObjectId TypeSpeltBy(const Ruleset& ruleset, std::string_view label,
                     std::span<const ObjectId> types);

// In lower case.
std::vector<std::string> WordsOfLabel(std::string_view text);

// Whether a label hints at the type, though it may fit others too: some word of it, such as "wish?"
// or "geno", begins a word of the name, or is its initials.
bool HintsAt(std::string_view label, const ObjectType& type);

// The base price that a label notes, as "300zm" does; or else 0.
int PriceIn(std::string_view label);

}  // namespace polyrules
