// The polypile planner.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/plan/holy_water.h"
#include "core/analysis/plan/review.h"

namespace polyrules::plan {

// The first move, and what comes of asking again after each.
struct Plan {
  Inventory inventory;
  Opening opening;
  Layout layout;                     // The next zap of a player who goes straight to it.
  std::vector<uint32_t> fixes;       // The entries that restore ability would go to now.
  std::optional<Expectation> exact;  // If the plan is known to be the best.
  Outlook outlook;
  std::vector<double> upper_bounds;  // By charges, from 0.
  double upper_bound = 0;
  double value_now = 0;
  std::vector<double> units_now;    // By want.
  std::vector<bool> attainable;     // Likewise: whether a zap could add to it.
  std::vector<bool> promising;      // By entry: whether a zap could make anything of it.
  std::vector<bool> may_be_wanted;  // Likewise: whether it is unidentified, and may count already.
  bool hides_wants = false;         // Some want's type doesn't show in its look.
  double gain_if_identified = 0;
  double gain_from_potions = 0;
  std::optional<Review> review;
  bool is_coarse = false;

  double expected_value() const;
  double golem_cost() const { return exact ? exact->golem_cost : outlook.golem_cost; }
};

// Past its budget it tries coarser tables. Fails with RESOURCE_EXHAUSTED if even those pass it, and
// with CANCELLED if it is interrupted. The plan points into the scenario.
absl::StatusOr<Plan> MakePlan(const Scenario& scenario, const Question& question);

// One attempt at that. It keeps its tables, so asking for later moves is cheap. The scenario and
// the question must outlive it.
class Planner {
 public:
  enum class Grain : uint8_t { kFine, kCoarse, kCoarsest };

  // What to do next: identify a stack and ask again, or else make the move.
  struct Advice {
    std::optional<uint32_t> identify;
    Move move;
    std::vector<uint32_t> fixes;  // If the move is to stop.
  };

  Planner(const Scenario& scenario, const Question& question, Grain grain = Grain::kFine);

  // Nothing if the budget is spent, or it is interrupted.
  std::optional<Plan> MakePlan();

  // The policy that the plan counts on, for what has come of its fodder. An item's blessing is
  // known, and a type that isn't `discovered` by now stands only for its look.
  Advice Next(std::span<const Item> items, std::span<const ObjectId> discovered, Supplies supplies);

 private:
  // The plan of one player.
  struct Solution {
    Observer* observer = nullptr;
    Policy policy;
    Opening opening;
    std::optional<Expectation> exact;
    Outlook outlook;

    double value() const { return exact ? exact->value : outlook.mean; }
    double net() const { return exact ? exact->net() : outlook.mean - outlook.golem_cost; }
  };

  bool IsSpent() const;
  // The greedy policy that does best, where the size of the portions is in doubt.
  void ChoosePortionSize();
  bool CanSearch(const std::vector<Dips>& dips, Supplies supplies) const;
  // Tries every way to share the potions among the stacks from `first` on. False if it gives up.
  bool SearchOpenings(const std::vector<Dips>& dips, size_t first, int potions,
                      std::vector<int>& shared, Solution& solution);
  // Takes it back from the stacks that the others' holdings leave out after all.
  void SpareHolyWater(const std::vector<Dips>& dips, Opening& opening);
  Opening GreedyOpening(const std::vector<Dips>& dips, Supplies supplies);
  // With one part in `fewer` of the usual trials.
  Solution Solve(Supplies supplies, uint64_t fewer = 1);
  Outlook RunRollouts(const Solution& solution, const Opening& opening, uint64_t fewer);
  void FindBounds(Plan& plan);
  void FindGains(Plan& plan);
  Review ReviewLayout(const Plan& plan);

  const Scenario& scenario_;
  const Question& question_;
  Grain grain_;
  BudgetedEnumerator enumerator_;
  Kinds kinds_;
  Inventory inventory_;
  TypeSet hidden_;
  Observer all_seeing_;
  Observer by_looks_;
  std::unique_ptr<GreedyPolicy> greedy_;
  Expectimax search_;
  Solution solution_;
};

}  // namespace polyrules::plan
