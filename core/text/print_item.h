#pragma once

#include <string>

#include "core/text/inventory.h"

namespace polyrules {

// An item as the games print it, in the wording that they share: "a - 2 blessed +1 daggers".
std::string PrintItemLine(const Ruleset& ruleset, const ItemLine& line);

}  // namespace polyrules
