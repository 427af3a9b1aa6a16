// What to collect for a want.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/plan/question.h"

namespace polyrules::plan {

// Types that are equally good fodder.
struct FodderRank {
  std::vector<ObjectId> types;  // The easiest to find first.
  std::optional<Buc> buc;       // Nothing if it makes no difference.
  int8_t enchantment = 0;       // The least that they must have.
  double chance_each = 0;
  int64_t needed = 0;
  bool needed_is_least = false;  // Golems and the beam's range aren't allowed for.
};

// The best first. The question has one want, whose cap is how many are hoped for, or else one.
absl::StatusOr<std::vector<FodderRank>> RankFodder(const World& world, Question question,
                                                   double chance);

}  // namespace polyrules::plan
