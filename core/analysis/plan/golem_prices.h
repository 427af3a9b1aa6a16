#pragma once

#include <vector>

#include "core/analysis/advice/fight.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

struct GolemFight {
  SpeciesId species{};
  Materials seeds;
  FightRating rating;
  double price = 0;
};

// With each golem that a pile can raise, for this hero. `dearest` is the greatest value of a want.
std::vector<GolemFight> RateGolems(const World& world, double dearest,
                                   BudgetedEnumerator& enumerator);

GolemPrices PricesOf(const std::vector<GolemFight>& fights, const Ruleset& ruleset);

}  // namespace polyrules::plan
