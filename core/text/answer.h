#pragma once

#include <string_view>

#include "core/catalog/ruleset.h"
#include "core/state/actions.h"

namespace polyrules {

// What a game makes of the text typed at its "what kind of monster?" prompt.
Answer ReadAnswer(const Ruleset& ruleset, std::string_view typed);

}  // namespace polyrules
