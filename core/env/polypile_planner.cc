#include "core/env/polypile_planner.h"

#include <optional>
#include <utility>

#include "core/analysis/plan/expectimax.h"

namespace polyrules::env {
namespace {

// A position this small is searched, if that takes no more steps than these.
constexpr size_t kSearchedStacks = 4;
constexpr int kSearchedCharges = 2;
constexpr int64_t kSearchSteps = 200'000;

plan::Objective ObjectiveFor(std::span<const int> values) {
  plan::Objective objective{.splits_stacks = false, .is_a_players = false};
  for (size_t type = 0; type < values.size(); ++type) {
    if (values[type] > 0)
      objective.wants.push_back(
          {{.type = static_cast<ObjectId>(type)}, static_cast<double>(values[type])});
  }
  return objective;
}

}  // namespace

PolypilePlanner::PolypilePlanner(const World& world, std::span<const int> values, int64_t steps)
    : objective_(ObjectiveFor(values)),
      enumerator_(plan::Kinds::DetailsFor(objective_), steps, interrupt_),
      kinds_(world, objective_, enumerator_),
      greedy_(kinds_, {}) {}

absl::Status PolypilePlanner::Choose(std::span<const Item> items, int charges,
                                     std::span<uint8_t> squares, const StepBudget& budget) {
  interrupt_ = budget.interrupt;
  std::vector<plan::Stack> stacks;
  std::vector<size_t> places;
  for (size_t i = 0; i < items.size(); ++i) {
    const Item& item = items[i];
    if (item.quantity == 0 || !objective_.HasUseFor(*kinds_.world().ruleset, item)) continue;
    stacks.push_back({{kinds_.FamilyOf(item), item.quantity}, item.material});
    places.push_back(i);
  }
  std::optional<plan::Expectimax::Choice> searched;
  if (stacks.size() <= kSearchedStacks && charges <= kSearchedCharges)
    searched = plan::Expectimax(kinds_, {}, kSearchSteps, interrupt_).Choose(stacks, {charges});
  const plan::Layout layout =
      searched ? std::move(searched->move.layout) : greedy_.Choose(stacks, {charges}).layout;
  if (enumerator_.is_spent() || (interrupt_ && interrupt_()))
    return budget.Failure("the planner's tables");
  for (const plan::Portion& portion : layout)
    squares[places[portion.stack]] = static_cast<uint8_t>(portion.square + 1);
  return absl::OkStatus();
}

}  // namespace polyrules::env
