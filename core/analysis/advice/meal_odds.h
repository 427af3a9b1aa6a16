#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "core/analysis/odds/distribution.h"
#include "core/state/unknowns.h"

namespace polyrules {

// What a meal leaves the hero with, in every body and for good, if it can be eaten.
struct MealOdds {
  double edible = 0;
  double cannibalism = 0;
  double keeps = 0;  // The chance of living, with any such gain.
  double death = 0;  // Or of beginning to turn to stone or slime.
  std::map<std::string_view, double> gains;
};

// For the hero's present body, however much it carries. Nothing if that can't eat it.
std::optional<MealOdds> OddsOfMeal(World world, std::span<const Possibility> meal,
                                   BudgetedEnumerator& enumerator);

}  // namespace polyrules
