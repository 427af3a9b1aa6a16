#include "core/analysis/plan/holy_water.h"

#include <algorithm>

namespace polyrules::plan {

std::vector<Dips> DipsOf(const Inventory& inventory, Observer& observer, int potions) {
  std::vector<Dips> all;
  for (size_t i = 0; i < inventory.size(); ++i) {
    Dips& dips = all.emplace_back();
    for (int used = 0; used <= potions && used < std::ssize(dips); ++used) {
      if (inventory[i].CanTake(used)) dips[used] = observer.View(i, used);
    }
  }
  return all;
}

std::vector<int> ShareHolyWater(const std::vector<Dips>& dips, int potions,
                                absl::FunctionRef<double(Kind)> value_of) {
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
      const double value = value_of(dipped->kind);
      for (int total = used; total <= potions; ++total) {
        if (best[total - used] + value <= next[total] * kMargin) continue;
        next[total] = best[total - used] + value;
        takes[total] = static_cast<uint8_t>(used);
      }
    }
    best = std::move(next);
  }
  std::vector<int> sharing(dips.size());
  for (size_t i = dips.size(); i-- > 0;) {
    sharing[i] = taken[i][potions];
    potions -= sharing[i];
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
