#pragma once

#include <algorithm>

#include "core/state/world.h"

namespace polyrules {

// What a new item of the class is drawn from, at the world's depth.
inline const TypeLottery& LotteryOf(ObjectClass object_class, const World& world) {
  const Lotteries& lotteries = world.ruleset->lotteries;
  if (object_class != ObjectClass::kGem) return lotteries.types[Index(object_class)];
  const int left_out = std::max(0, static_cast<int>(lotteries.gems.size()) - 1 - world.depth / 3);
  return lotteries.gems[left_out];
}

inline Tickets TypesOf(ObjectClass object_class, const World& world) {
  return LotteryOf(object_class, world).generated.tickets();
}

}  // namespace polyrules
