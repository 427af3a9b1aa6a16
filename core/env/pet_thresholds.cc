#include "core/env/pet_thresholds.h"

#include <algorithm>

#include "core/analysis/advice/figure.h"
#include "core/chance/enumerator.h"
#include "core/rules/monster/change.h"
#include "core/rules/monster/choice.h"

namespace polyrules::env {

std::vector<double> PetThresholds(World world, Source source, std::span<const int> values,
                                  int tries) {
  std::vector<double> chances(values.size());
  SpeciesId form{};
  Enumerator({}, StepBudget().steps)
      .Run(
          [&](Dice& dice) {
            Play play(world, dice);
            form = DrawForm({}, {}, play);
          },
          [&](double chance) { chances[Index(form)] += chance; });
  // Where forms are temporary, a shock mostly just ends the form.
  const bool shock_kills =
      source != Source::kTrap && !world.ruleset->monsters.changes_are_temporary;
  const double survival = shock_kills ? 1 - kMonsterShockOdds.probability() : 1;
  std::vector<double> thresholds = {0};
  while (std::ssize(thresholds) <= tries) {
    double mean = 0;
    for (size_t i = 0; i < values.size(); ++i)
      mean += chances[i] * std::max<double>(values[i], thresholds.back());
    thresholds.push_back(survival * mean);
  }
  return thresholds;
}

}  // namespace polyrules::env
