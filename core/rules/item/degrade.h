#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Where books fade, one that has been read or changed more often goes blank.
inline constexpr int kMostBookReadings = 3;

// How a change wore a new item down.
struct DegradeResult {
  ObjectId type{};  // Before; a book may have gone blank, and stones may have crumbled.
  bool fused = false;
  bool recharged = false;
};

DegradeResult FuseAndDegrade(Item& item, const Item& old, bool may_fuse_by_chance, Play& play);

}  // namespace polyrules
