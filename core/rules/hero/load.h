#pragma once

#include <cstdint>

#include "core/rules/play.h"

namespace polyrules {

int CarryingCapacity(const World& world);
// Of a stack with its contents.
int64_t WeightOf(const Item& item, const World& world, bool contained = false);
int64_t PackWeight(const World& world);
Encumbrance EncumbranceOf(int64_t weight, int capacity);
Encumbrance EncumbranceOf(const World& world);

}  // namespace polyrules
