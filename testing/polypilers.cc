#include "testing/polypilers.h"

#include <algorithm>
#include <cmath>

#include "server/api/read/plan.h"
#include "testing/polypile_game.h"

namespace polyrules {
namespace {

Estimate Achieved(PolypileGame& game, const Polypiler& player, uint64_t seed, uint64_t trials) {
  double sum = 0;
  double squares = 0;
  for (uint64_t trial = 0; trial < trials; ++trial) {
    Dice dice(seed, trial);
    const double value = game.PlayOut(player, dice);
    sum += value;
    squares += value * value;
  }
  const auto count = static_cast<double>(trials);
  return {sum / count, std::sqrt(std::max(0.0, squares - sum * sum / count) / (count - 1) / count)};
}

struct SimplePolicy {
  // Of a unit, if it is hoped for. The worths come after the wants.
  double ValueOf(const Item& item) const {
    const plan::Objective& objective = problem->question.objective;
    const int want = objective.ClaimOf(*problem->scenario.start.ruleset, item).want;
    return want != plan::kUnwanted && want < wants ? objective.wants[want].value : 0;
  }

  bool MayBeWanted(Item item, const std::vector<ObjectId>& candidates) const {
    return std::ranges::any_of(candidates, [&](ObjectId type) {
      item.type = type;
      return ValueOf(item) > 0;
    });
  }

  bool MayBeTreasure(Item item, const std::vector<ObjectId>& candidates) const {
    const Ruleset& ruleset = *problem->scenario.start.ruleset;
    if (candidates.empty()) return plan::TreasureOf(ruleset, item) != Treasure::kNone;
    std::vector<Possibility> possibilities;
    for (const ObjectId type : candidates) {
      item.type = type;
      possibilities.push_back({item, 1.0 * ruleset[type].frequency});
    }
    return plan::Suspect(ruleset, possibilities).has_value();
  }

  plan::Planner::Advice operator()(const PolypileView& view) const {
    plan::Planner::Advice advice;
    std::vector<uint32_t> fodder;
    std::vector<uint32_t> doubtful;
    for (uint32_t i = 0; i < view.items.size(); ++i) {
      const Item& item = view.items[i];
      if (MayBeWanted(item, view.candidates[i])) {
        if (view.supplies.identifications > 0) return {i};
        doubtful.push_back(i);
        if (zaps_doubtful && !MayBeTreasure(item, view.candidates[i])) fodder.push_back(i);
      } else if (view.candidates[i].empty() && ValueOf(item) > 0) {
        if (item.IsHazy()) advice.fixes.push_back(i);
      } else if (!MayBeTreasure(item, view.candidates[i])) {
        fodder.push_back(i);
      }
    }
    std::ranges::stable_sort(advice.fixes, std::greater(), [&](uint32_t i) {
      return ValueOf(view.items[i]) * view.items[i].quantity;
    });
    advice.fixes.insert(advice.fixes.end(), doubtful.begin(), doubtful.end());
    if (view.supplies.potions > 0 && !fodder.empty()) {
      const uint32_t largest =
          std::ranges::max(fodder, {}, [&](uint32_t i) { return view.items[i].quantity; });
      advice.move.dip = {largest, view.items[largest].quantity};
      return advice;
    }
    plan::Layout& layout = advice.move.layout;
    for (const uint32_t i : fodder) {
      for (int32_t left = view.items[i].quantity; left > 0 && view.supplies.charges > 0;) {
        layout.push_back({i, std::min(left, portion), static_cast<int>(layout.size()) % squares});
        left -= layout.back().units;
      }
    }
    return advice;
  }

  const api::PlanProblem* problem = nullptr;
  int wants = 0;
  int squares = 0;
  int32_t portion = 0;
  bool zaps_doubtful = false;
};

std::vector<SimplePolicy> SimplePolicies(const api::PlanProblem& problem, int wants) {
  std::vector<SimplePolicy> policies;
  for (const int squares : {3, 4, 6}) {
    for (const int32_t portion : {3, INT32_MAX}) {
      policies.push_back({&problem, wants, squares, portion});
      if (problem.question.identifications != plan::kAllIdentified)
        policies.push_back({&problem, wants, squares, portion, /*zaps_doubtful=*/true});
    }
  }
  return policies;
}

}  // namespace

Contest HoldContest(const v1::PlanRequest& request, uint64_t trials) {
  const api::PlanProblem problem = api::ReadPlan(request).value();
  plan::Planner planner(problem.scenario, problem.question);
  const std::optional<plan::Plan> plan = planner.MakePlan();
  if (!plan) std::abort();
  std::vector<Item> fodder;
  std::vector<Item> kept;
  for (size_t i = 0; i < plan->inventory.size(); ++i) {
    const plan::Entry& entry = plan->inventory[i];
    Item& item = (entry.IsFodder() ? fodder : kept).emplace_back(entry.item);
    item.buc = plan::AfterHolyWater(item.buc, plan->opening.holy_water[i]);
  }
  PolypileGame game(problem.scenario, problem.question, fodder, kept);

  const Interval interval = plan->outlook.interval;
  Contest contest{.predicted = {plan->expected_value(),
                                plan->exact ? 0 : (interval.high - interval.low) / 3.92},
                  .upper_bound = plan->upper_bound};
  const Polypiler follower = [&](const PolypileView& view) {
    return planner.Next(view.items, view.discovered, view.supplies);
  };
  contest.planner = Achieved(game, follower, 1, trials);
  SimplePolicy best;
  double best_mean = -1;
  for (const SimplePolicy& policy : SimplePolicies(problem, request.wants_size())) {
    const double mean = Achieved(game, policy, 2, trials / 4).mean;
    if (mean > best_mean) std::tie(best, best_mean) = std::pair(policy, mean);
  }
  // With fresh dice, or the best of many estimates would be too high.
  contest.simple = Achieved(game, best, 3, trials);
  return contest;
}

}  // namespace polyrules
