#include "testing/polypilers.h"

#include <algorithm>
#include <cmath>

#include "core/rules/apply.h"

namespace polyrules {
namespace {

using Player = std::function<plan::Layout(const std::vector<Item>& fodder, int charges)>;

struct Table {
  const api::PlanProblem& problem;
  std::vector<Item> fodder;
  std::vector<Item> kept;
};

bool WouldMerge(const Ruleset& ruleset, const Item& one, const Item& other) {
  return ruleset[one.type].Is(Tag::kStackable) && one.type == other.type && one.buc == other.buc &&
         one.enchantment == other.enchantment && one.species == other.species;
}

void Zap(const plan::Layout& layout, std::vector<Item>& fodder, World& world, Dice& dice) {
  world.monsters.clear();
  world.piles.assign(1, {});
  for (const plan::Portion& portion : layout) {
    while (std::ssize(world.piles) <= portion.square + 1)
      world.piles.push_back({.distance = static_cast<int>(world.piles.size())});
    Item item = fodder[portion.stack];
    fodder[portion.stack].quantity -= item.quantity = portion.units;
    std::vector<Item>& pile = world.piles[portion.square + 1].items;
    const auto same = std::ranges::find_if(
        pile, [&](const Item& other) { return WouldMerge(*world.ruleset, item, other); });
    if (same == pile.end()) {
      pile.push_back(item);
    } else {
      same->quantity += item.quantity;
    }
  }
  Play play(world, dice);
  Apply(ZapPiles{}, play);
  std::erase_if(fodder, [](const Item& item) { return item.quantity == 0; });
  for (const Pile& pile : world.piles)
    fodder.insert(fodder.end(), pile.items.begin(), pile.items.end());
}

Estimate Achieved(const Table& table, const Player& player, uint64_t seed, uint64_t trials) {
  const plan::Objective& objective = table.problem.question.objective;
  World world = table.problem.scenario.start;
  double sum = 0;
  double squares = 0;
  for (uint64_t trial = 0; trial < trials; ++trial) {
    Dice dice(seed, trial);
    std::vector<Item> items = table.fodder;
    for (int charges = table.problem.question.charges; charges > 0; --charges) {
      const plan::Layout layout = player(items, charges);
      if (layout.empty()) break;
      Zap(layout, items, world, dice);
    }
    items.insert(items.end(), table.kept.begin(), table.kept.end());
    std::vector<plan::Holding> holdings;
    holdings.reserve(items.size());
    for (const Item& item : items)
      holdings.push_back({objective.ClaimOf(*world.ruleset, item), item.quantity});
    const double value = objective.ValueOf(objective.Count(holdings));
    sum += value;
    squares += value * value;
  }
  const auto count = static_cast<double>(trials);
  return {sum / count, std::sqrt((squares - sum * sum / count) / (count - 1) / count)};
}

Player Spoiler(const api::PlanProblem& problem, int wants, int squares) {
  return [&problem, wants, squares](const std::vector<Item>& fodder, int /*charges*/) {
    plan::Layout layout;
    for (uint32_t i = 0; i < fodder.size(); ++i) {
      const int want =
          problem.question.objective.ClaimOf(*problem.scenario.start.ruleset, fodder[i]).want;
      if (want != plan::kUnwanted && want < wants) continue;
      layout.push_back({i, fodder[i].quantity, static_cast<int>(layout.size()) % squares});
    }
    return layout;
  };
}

}  // namespace

Contest HoldContest(const v1::PlanRequest& request, uint64_t trials) {
  const api::PlanProblem problem = api::ReadPlan(request).value();
  plan::Planner planner(problem.scenario, problem.question);
  const plan::Plan plan = planner.MakePlan().value();
  Table table{problem};
  for (size_t i = 0; i < plan.opening.stacks.size(); ++i) {
    const plan::Inventory::Entry& entry = planner.inventory().entries()[i];
    Item item = entry.item;
    item.buc = plan::AfterHolyWater(item.buc, plan.opening.holy_water[i]);
    (entry.keep_reason == plan::KeepReason::kNone ? table.fodder : table.kept).push_back(item);
  }

  const Interval interval = plan.outlook.interval;
  Contest contest{.predicted = {plan.expected_value(),
                                plan.exact_value ? 0 : (interval.high - interval.low) / 3.92},
                  .upper_bound = plan.upper_bounds.back()};
  const Player follower = [&](const std::vector<Item>& fodder, int charges) {
    return planner.Next(fodder, charges);
  };
  contest.planner = Achieved(table, follower, 1, trials);
  int best_squares = 0;
  for (int squares = plan::kSureSquares; squares <= plan::kSquares; ++squares) {
    const Estimate spoiler =
        Achieved(table, Spoiler(problem, request.wants_size(), squares), 2, trials);
    if (spoiler.mean <= contest.spoiler.mean) continue;
    contest.spoiler = spoiler;
    best_squares = squares;
  }
  // With fresh dice, or the best of five estimates would be too high.
  contest.spoiler =
      Achieved(table, Spoiler(problem, request.wants_size(), std::max(best_squares, 1)), 3, trials);
  return contest;
}

}  // namespace polyrules
