// The polypile planner.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/plan/expectimax.h"
#include "core/analysis/plan/greedy.h"
#include "core/analysis/plan/holy_water.h"
#include "core/analysis/plan/outlook.h"

namespace polyrules::plan {

struct Question {
  Objective objective;
  int charges = 0;
  int holy_water = 0;
  absl::flat_hash_set<ItemId> kept;
  std::optional<uint64_t> trials;  // At least 1.
  uint64_t seed = 0;
  int64_t steps = 20'000'000;  // For tables; see OddsBudget.
  Interrupt interrupt;
};

// The first zap, and what comes of asking again after each.
struct Plan {
  Opening opening;
  std::optional<double> exact_value;  // If the plan is known to be the best.
  Outlook outlook;
  std::vector<double> upper_bounds;  // By charges, from 0.
  double value_now = 0;
  std::vector<double> units_now;  // By want.
  std::vector<bool> attainable;   // Likewise: whether a zap could add to it.
  std::vector<bool> promising;    // By entry: whether a zap could make anything of it.

  double expected_value() const;
};

// It keeps its tables, so further questions with the same objective are cheap. The scenario and
// the question must outlive it.
class Planner {
 public:
  Planner(const Scenario& scenario, const Question& question);

  // Fails with CANCELLED if interrupted, and with RESOURCE_EXHAUSTED past the budget.
  absl::StatusOr<Plan> MakePlan();

  // The policy that the plan counts on, for stacks that may all be zapped.
  Layout Next(std::span<const Item> fodder, int charges);

  const Inventory& inventory() const { return inventory_; }

 private:
  Layout Choose(std::span<const Stack> stacks, int charges);
  bool CanSearch(const std::vector<Dips>& dips) const;
  // Tries every way to share the potions among the stacks from `first` on. False if it gives up.
  bool SearchOpenings(const std::vector<Dips>& dips, size_t first, int potions,
                      std::vector<int>& shared, Plan& plan);
  Opening GreedyOpening(const std::vector<Dips>& dips);
  void FindUpperBounds(const std::vector<Dips>& dips, Plan& plan);
  void FindAttainable(const std::vector<Dips>& dips, Plan& plan);
  Outlook RunRollouts(const Opening& opening, int charges, uint64_t trials);

  const Question& question_;
  BudgetedEnumerator enumerator_;
  Kinds kinds_;
  Inventory inventory_;
  StackValues relaxed_;
  GreedyPolicy greedy_;
  Expectimax search_;
  bool searching_ = false;
};

}  // namespace polyrules::plan
