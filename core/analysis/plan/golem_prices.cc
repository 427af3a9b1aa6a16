#include "core/analysis/plan/golem_prices.h"

#include <algorithm>

namespace polyrules::plan {
namespace {

// In units of the dearest want. A hero can often flee, which the rating leaves out.
constexpr double kPriceOfDefeat = 20;
constexpr double kPriceOfAllHitPoints = 0.05;

}  // namespace

std::vector<GolemFight> RateGolems(const World& world, double dearest,
                                   BudgetedEnumerator& enumerator) {
  std::vector<GolemFight> fights;
  for (size_t material = 0; material < kMaterialNames.size(); ++material) {
    for (const uint16_t ticket : world.ruleset->lotteries.golems[material].tickets()) {
      const auto species = static_cast<SpeciesId>(ticket);
      auto fight = std::ranges::find(fights, species, &GolemFight::species);
      if (fight == fights.end()) {
        const FightRating rating = RateFight(world, species, enumerator);
        const double wounds = rating.hp_lost / std::max(world.hero.body().hp, 1);
        const double price = kPriceOfDefeat * rating.death + kPriceOfAllHitPoints * wounds;
        fight = fights.insert(fight, {species, {}, rating, dearest * price});
      }
      fight->seeds.Add(static_cast<Material>(material));
    }
  }
  std::ranges::stable_sort(fights, std::greater(), &GolemFight::price);
  return fights;
}

GolemPrices PricesOf(const std::vector<GolemFight>& fights, const Ruleset& ruleset) {
  GolemPrices prices{};
  for (size_t material = 0; material < prices.size(); ++material) {
    const Tickets golems = ruleset.lotteries.golems[material].tickets();
    for (const uint16_t golem : golems) {
      prices[material] +=
          std::ranges::find(fights, static_cast<SpeciesId>(golem), &GolemFight::species)->price /
          static_cast<double>(golems.size());
    }
  }
  return prices;
}

}  // namespace polyrules::plan
