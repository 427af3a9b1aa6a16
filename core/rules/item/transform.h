#pragma once

#include "core/rules/play.h"

namespace polyrules {

inline constexpr Range kHazeTurns{500, 999};
// What a hazy item has in their place, where that detail isn't wanted.
inline constexpr uint16_t kUnrolledTurns = UINT16_MAX;

// Makes a stack a new item of a random type. It keeps its id, and its slot whether that fits or
// not.
void Transform(Item& item, Play& play);

// Makes a hazy stack a permanent item of its original type, in the same way.
void Revert(Item& item, Play& play);

}  // namespace polyrules
