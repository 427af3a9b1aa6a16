#ifndef POLYRULES_CORE_RULES_ITEM_DEGRADE_H_
#define POLYRULES_CORE_RULES_ITEM_DEGRADE_H_

#include "core/rules/play.h"

namespace polyrules {

// How a change wore a new item down.
struct Wearing {
  ObjectId type{};  // Before; a book may have gone blank, and stones may have crumbled.
  bool fused = false;
  bool recharged = false;
};

Wearing FuseAndDegrade(Item& item, const Item& old, bool may_fuse_by_chance, Play& play);

}  // namespace polyrules

#endif  // POLYRULES_CORE_RULES_ITEM_DEGRADE_H_
