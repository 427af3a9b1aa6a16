#pragma once

#include "core/rules/play.h"

namespace polyrules {

// What the present body can eat.
EnumSet<Diet> DietOf(const World& world);

// Whether `eat` would take this meal now.
bool CanEat(const Item& meal, const World& world);

void Perform(const Eat& action, Play& play);

}  // namespace polyrules
