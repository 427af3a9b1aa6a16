#ifndef POLYRULES_CORE_TEXT_PRINT_ITEM_H_
#define POLYRULES_CORE_TEXT_PRINT_ITEM_H_

#include <string>

#include "core/text/inventory.h"

namespace polyrules {

// An item as the games print it, in the wording that they share: "a - 2 blessed +1 daggers".
std::string PrintItemLine(const Ruleset& ruleset, const ItemLine& line);

}  // namespace polyrules

#endif  // POLYRULES_CORE_TEXT_PRINT_ITEM_H_
