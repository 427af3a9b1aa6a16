#pragma once

#include <string_view>
#include <vector>

#include "core/catalog/ruleset.h"

namespace polyrules {

// The items of "3 unicorn horns, a whistle and 1,000 gold". A line of one item comes back whole,
// though its price or the player's name for it may have a comma.
std::vector<std::string_view> SplitItemList(const Ruleset& ruleset, std::string_view line);

}  // namespace polyrules
