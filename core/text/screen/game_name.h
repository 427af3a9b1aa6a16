#pragma once

#include <string_view>

#include "core/catalog/ruleset.h"

namespace polyrules {

// The game whose banner, welcome or own kind of status line is in the text. Null if there is none.
const Ruleset* GameNamedIn(std::string_view text);

// For a text that names none: the game whose family's wording it has, or else the default.
const Ruleset& LikeliestGame(std::string_view text);

}  // namespace polyrules
