#include "core/env/stash/risks.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/plan/golem_prices.h"

namespace polyrules::env::stash {

void Risks::AverageOverGuises(const Tables& tables) {
  for (size_t guise = 0; guise < tables.guises().size(); ++guise) {
    int64_t sum = 0;
    int64_t total = 1;
    for (const ObjectId type : tables.guises()[guise].types) {
      const int64_t weight =
          int64_t{tables[type].weights[kGenerated]} + tables[type].weights[kFromMagical];
      sum += weight * by_material[Index(tables.ruleset()[type].material)];
      total += weight;
    }
    by_guise[guise] = static_cast<int16_t>((sum + total / 2) / total);
  }
}

absl::StatusOr<Risks> RateRisks(const World& world, const Tables& tables,
                                const StepBudget& budget) {
  BudgetedEnumerator enumerator({}, budget.steps, budget.interrupt);
  std::vector<plan::GolemFight> fights = plan::RateGolems(world, 1, enumerator);
  if (enumerator.is_spent()) return budget.Failure("rating the hero's fights with golems");
  for (plan::GolemFight& fight : fights) fight.price = fight.rating.death * kSureDeath;
  Risks risks;
  std::ranges::transform(plan::PricesOf(fights, *world.ruleset), risks.by_material.begin(),
                         [](double deaths) { return static_cast<int16_t>(std::lround(deaths)); });
  risks.AverageOverGuises(tables);
  return risks;
}

}  // namespace polyrules::env::stash
