#include "core/analysis/plan/holy_water.h"

#include <algorithm>

namespace polyrules::plan {

std::vector<Dips> DipsOf(const Inventory& inventory, int potions) {
  std::vector<Dips> all;
  for (const Inventory::Entry& entry : inventory.entries()) {
    Dips& dips = all.emplace_back();
    for (int used = 0; used <= potions && used < std::ssize(dips); ++used) {
      if (entry.CanTake(used)) dips[used] = inventory.View(entry, used);
    }
  }
  return all;
}

Sharing ShareHolyWater(const std::vector<Dips>& dips, int potions, StackValues& values,
                       int charges) {
  potions = std::min(potions, 2 * static_cast<int>(dips.size()));
  // A knapsack: the best of the stacks so far, by the potions that they may use.
  std::vector<double> best(potions + 1);
  std::vector<std::vector<uint8_t>> taken;
  for (const Dips& stack : dips) {
    std::vector<double> next(best.size(), -1);
    std::vector<uint8_t>& takes = taken.emplace_back(best.size());
    for (int used = 0; used < std::ssize(stack); ++used) {
      const std::optional<Stack>& dipped = stack[used];
      if (!dipped) continue;
      const double value = values.Best(dipped->kind, charges);
      for (int total = used; total <= potions; ++total) {
        if (best[total - used] + value <= next[total] * kMargin) continue;
        next[total] = best[total - used] + value;
        takes[total] = static_cast<uint8_t>(used);
      }
    }
    best = std::move(next);
  }
  Sharing sharing{std::vector<int>(dips.size()), best.back()};
  for (size_t i = dips.size(); i-- > 0;) {
    sharing.potions[i] = taken[i][potions];
    potions -= sharing.potions[i];
  }
  return sharing;
}

std::vector<Stack> AfterSharing(const std::vector<Dips>& dips, const std::vector<int>& potions) {
  std::vector<Stack> stacks;
  stacks.reserve(dips.size());
  for (size_t i = 0; i < dips.size(); ++i) stacks.push_back(dips[i][potions[i]].value_or(Stack{}));
  return stacks;
}

}  // namespace polyrules::plan
