#pragma once

#include "core/rules/play.h"

namespace polyrules {

// What a ring or amulet does once it has been eaten, if anything.
void DigestJewellery(const Item& meal, Play& play);

}  // namespace polyrules
