#include "core/analysis/advice/meal_odds.h"

#include <algorithm>
#include <vector>

#include "core/analysis/advice/saviour.h"
#include "core/rules/apply.h"
#include "core/rules/body.h"
#include "core/rules/hero/load.h"

namespace polyrules {
namespace {

void CountGains(const Hero& before, const Hero& after, double chance, MealOdds& odds) {
  if (after.dead || after.Has(Affliction::kStoning) || after.Has(Affliction::kSliming)) {
    odds.death += chance;
    return;
  }
  const bool is_cannibal =
      after.intrinsics.Has(Power::kAggravateMonster) && after.eaten != before.eaten;
  if (is_cannibal) odds.cannibalism += chance;
  std::vector<std::string_view> gains;
  for (size_t i = 0; i < kIntrinsicCount && !after.intrinsics.empty(); ++i) {
    const auto power = static_cast<Power>(i);
    if (after.intrinsics.Has(power) && (power != Power::kAggravateMonster || !is_cannibal))
      gains.push_back(kIntrinsicNames[i]);
  }
  if (after.accuracy_bonus > before.accuracy_bonus) gains.emplace_back("increased accuracy");
  if (after.damage_bonus > before.damage_bonus) gains.emplace_back("increased damage");
  for (const std::string_view gain : gains) odds.gains[gain] += chance;
  if (!gains.empty()) odds.keeps += chance;
}

}  // namespace

std::optional<MealOdds> OddsOfMeal(World start, std::span<const Possibility> meal,
                                   BudgetedEnumerator& enumerator) {
  Hero& hero = start.hero;
  std::erase_if(hero.pack, [&](const Item& item) {
    return item.slot == Slot::kNone || item.id == meal[0].item.id;
  });
  RemoveSaviour(start);
  start.piles.assign(1, {});
  start.monsters.clear();
  start.monster_items.clear();
  hero.afflictions = {};
  RefreshPowers(start);
  // What the hero has already still protects, but is forgotten so that a gain shows.
  hero.intrinsics = {};
  hero.pack.emplace_back();

  MealOdds odds;
  World world;
  enumerator.Want({});
  for (const Possibility& possibility : meal) {
    Item& unit = hero.pack.back() = possibility.item;
    unit.id = static_cast<ItemId>(Index(start.last_id) + 1);
    unit.quantity = 1;
    unit.content_count = 0;
    unit.slot = Slot::kNone;
    unit.hand = Hand::kNone;
    unit.merged = false;
    hero.unlisted_weight = 0;
    hero.unlisted_weight = -Bounded(PackWeight(start));
    MealOdds with_this = odds;
    bool is_eaten = false;
    enumerator.Run(
        3 + std::ssize(hero.pack) / 8,
        [&](Dice& dice) {
          world = start;
          Play play(world, dice);
          Apply(Eat{unit.id}, play);
        },
        [&](double probability) {
          is_eaten |= world.hero.dead || world.hero.Find(unit.id) == nullptr;
          CountGains(hero, world.hero, probability * possibility.chance, with_this);
        });
    if (!is_eaten) continue;
    odds = std::move(with_this);
    odds.edible += possibility.chance;
  }
  if (odds.edible == 0) return std::nullopt;
  for (double* const chance : {&odds.keeps, &odds.death, &odds.cannibalism}) *chance /= odds.edible;
  for (auto& [name, chance] : odds.gains) chance /= odds.edible;
  return odds;
}

}  // namespace polyrules
