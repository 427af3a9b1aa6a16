#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether fresh food turns out to be rotten.
bool IsRotten(Buc buc, Play& play);

// What a rotten meal does. Says whether that ends it, before the first bite.
bool SufferRottenMeal(Play& play);

}  // namespace polyrules
