#include "core/env/stash/exact.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <utility>

#include "core/analysis/odds/distribution.h"
#include "core/analysis/plan/inventory.h"

namespace polyrules::env::stash {
namespace {

constexpr int kSafeUnits = 2;
// Rounding mustn't decide between options that are worth the same.
constexpr double kTie = 1e-9;
// What a node and a replay cost, in a budget's steps.
constexpr int64_t kStepsOfNode = 16;
constexpr int64_t kStepsOfReplay = 2;

using Outcome = StackTable::Outcome;

// Takes each outcome in turn, as if all were as likely, and keeps the correction for that.
class ListedHits final : public Hits {
 public:
  // Outcomes for which `key` gives the same are taken as one.
  explicit ListedHits(absl::FunctionRef<uint32_t(Stack outcome)> key) : key_(key) {}

  void OfZap(const State& state, Move squares, Outcomes& outcomes, Dice& dice) override {
    for (size_t slot = 0; slot < state.slot_count; ++slot)
      outcomes[slot] = IsSquare(squares[slot]) ? Take(state, slot, false, dice) : Stack{};
  }
  Stack OfDip(const State& state, size_t slot, Dice& dice) override {
    return Take(state, slot, true, dice);
  }

  double correction = 1;

 private:
  Stack Take(const State& state, size_t slot, bool must_change, Dice& dice) {
    const Stack stack = must_change ? StackTable::ForDip(state.stacks[slot]) : state.stacks[slot];
    std::vector<Outcome>& listed = lists_[{stack.row(), must_change}];
    if (listed.empty()) listed = List(state.tables->stacks().OutcomesOf(stack), must_change);
    const Outcome& taken = listed[dice.Between(0, static_cast<int>(listed.size()) - 1)];
    correction *= taken.chance * static_cast<double>(listed.size());
    return taken.stack;
  }

  std::vector<Outcome> List(std::span<const Outcome> all, bool must_change) const {
    std::map<uint32_t, Outcome> merged;
    double total = 0;
    for (const auto& [outcome, chance] : all) {
      if (must_change && !IsChange(outcome)) continue;
      merged.try_emplace(key_(outcome), Outcome{outcome}).first->second.chance += chance;
      total += chance;
    }
    std::vector<Outcome> listed;
    listed.reserve(merged.size());
    for (const auto& [key, outcome] : merged)
      listed.push_back({outcome.stack, outcome.chance / total});
    return listed;
  }

  absl::FunctionRef<uint32_t(Stack)> key_;
  std::map<std::pair<uint32_t, bool>, std::vector<Outcome>> lists_;
};

absl::Status Enumerate(const State& state, Move move, const StepBudget& budget,
                       absl::FunctionRef<uint32_t(Stack)> key,
                       absl::FunctionRef<void(double, const State&, StepResult)> visit) {
  ListedHits hits(key);
  State next;
  StepResult result;
  const auto rule = [&](Dice& dice) {
    next = state;
    hits.correction = 1;
    result = Play(next, move, hits, dice);
  };
  BudgetedEnumerator enumerator({}, budget.steps, budget.interrupt);
  return enumerator.Run(kStepsOfReplay, rule,
                        [&](double chance) { visit(chance * hits.correction, next, result); })
             ? absl::OkStatus()
             : budget.Failure("listing the move's outcomes");
}

// Whether any square has enough for a golem to rise from.
bool MayRaiseGolem(const State& state, Move move) {
  std::array<int, kChoices> units{};
  for (size_t slot = 0; slot < state.slot_count; ++slot)
    units[move[slot]] += state.stacks[slot].units();
  return std::ranges::max(std::span(units).subspan(1, kSquares)) > kSafeUnits;
}

void LaySafely(const State& state, uint32_t laid, std::span<uint8_t> move) {
  std::array<int, plan::kSureSquares> units{};
  for (const int size : {kSafeUnits, 1}) {
    for (size_t slot = 0; slot < state.slot_count; ++slot) {
      if ((laid >> slot & 1) == 0 || state.stacks[slot].units() != size) continue;
      const auto emptiest = std::ranges::min_element(units);
      *emptiest += size;
      move[slot] = static_cast<uint8_t>(1 + emptiest - units.begin());
    }
  }
}

}  // namespace

bool CanBeSearched(const State& state) {
  int units = 0;
  for (const Stack stack : state.slots()) {
    if (stack.units() > kSafeUnits) return false;
    units += stack.units();
  }
  return state.masses.empty() && state.slot_count <= kMostSearchedSlots &&
         units <= kSafeUnits * plan::kSureSquares;
}

absl::Status ForEachOutcome(const State& state, Move move, const StepBudget& budget,
                            absl::FunctionRef<void(double, const State&, StepResult)> visit) {
  return Enumerate(
      state, move, budget, [](Stack outcome) { return outcome.bits(); }, visit);
}

Search::Search(const State& state)
    : start_(state), stand_ins_(state.tables->ruleset().objects.size()) {
  const Tables& tables = *state.tables;
  std::map<std::tuple<uint32_t, int, bool, size_t>, ObjectId> firsts;
  for (size_t id = 1; id < stand_ins_.size(); ++id) {
    const auto type = static_cast<ObjectId>(id);
    // A hazy stack that becomes its original type is hazy no more, so there each type is its own.
    const bool is_alone = tables.ruleset().items.changes_are_temporary ||
                          std::ranges::count(state.wish_list(), type, &Want::type) > 0;
    const std::tuple key(tables.stacks().Pack(type, {}, 1).row(), tables[type].price,
                         tables[type].can_be_dipped, is_alone ? id : 0);
    stand_ins_[id] = firsts.try_emplace(key, type).first->second;
  }
}

Search::Slot Search::SlotOf(Stack stack, ObjectId original) const {
  if (stack.units() == 0) return {};
  return {start_.tables->stacks()
              .Pack(stand_ins_[Index(stack.type())], stack.buc(), stack.units())
              .bits(),
          original};
}

Search::Node Search::NodeOf(const State& state) const {
  const Supplies& supplies = state.supplies;
  const auto byte = [](int count) { return static_cast<uint8_t>(count); };
  Node node{{},
            byte(supplies.charges.low),
            byte(supplies.charges.high),
            byte(supplies.holy_water),
            byte(supplies.potions),
            byte(supplies.fixes)};
  for (size_t slot = 0; slot < state.slot_count; ++slot)
    node.slots[slot] = SlotOf(state.stacks[slot], state.originals[slot]);
  return node;
}

const Search::Results& Search::ResultsOf(Slot slot) {
  const auto [entry, is_new] =
      results_.try_emplace(uint64_t{slot.bits} << 16 | Index(slot.original));
  Results& results = entry->second;
  if (!is_new) return results;
  const Stack stack(slot.bits);
  std::map<Slot, double> of_hit;
  std::map<Slot, double> of_dip;
  double changes = 0;
  for (const auto& [outcome, chance] : start_.tables->stacks().OutcomesOf(stack)) {
    const Slot after = SlotOf(stack.After(outcome), OriginalAfter(stack, slot.original, outcome));
    of_hit[after] += chance;
    if (!IsChange(outcome)) continue;
    of_dip[after] += chance;
    changes += chance;
  }
  for (const auto& [after, chance] : of_hit) results.of_hit.push_back({after, chance});
  for (const auto& [after, chance] : of_dip) results.of_dip.push_back({after, chance / changes});
  return results;
}

double Search::Worth(const Node& node) const {
  std::array<int, kMostWants> held{};
  int worth = 0;
  for (const Slot& slot : node.slots)
    worth += slot.original == ObjectId::kNone ? start_.Claim(Stack(slot.bits), held) : 0;
  return worth;
}

bool Search::IsSpent() {
  constexpr int64_t kStepsBetweenAsking = 1 << 16;
  steps_ += kStepsOfNode;
  is_spent_ = is_spent_ || steps_ > budget_->steps ||
              (steps_ % kStepsBetweenAsking == 0 && budget_->interrupt && budget_->interrupt());
  return is_spent_;
}

double Search::Mean(Node node, size_t slot, std::span<const Result> results) {
  double mean = 0;
  for (const auto& [after, chance] : results) {
    node.slots[slot] = after;
    mean += chance * Solve(node);
  }
  return mean;
}

double Search::Solve(Node node) {
  const auto is_laid = [](const Slot& slot) { return slot.is_laid != 0; };
  // Blessings matter only to a beam.
  if (node.most == 0) {
    node.holy_water = 0;
    if (node.potions + node.fixes == 0 && std::ranges::none_of(node.slots, is_laid))
      return Worth(node);
    for (Slot& slot : node.slots)
      slot.bits = is_laid(slot) ? slot.bits : Stack(slot.bits).WithBuc({}).bits();
  }
  // The empty slots go last.
  std::ranges::sort(node.slots, std::greater());
  if (const auto known = solved_.find(node); known != solved_.end()) return known->second;
  if (IsSpent()) return 0;
  const auto* const laid = std::ranges::find_if(node.slots, is_laid);
  const double value = laid == node.slots.end()
                           ? BestOption(node).value
                           : Mean(node, laid - node.slots.begin(), ResultsOf(*laid).of_hit);
  return solved_[node] = value;
}

void Search::TrySupplies(const Node& node, size_t slot, Option& best) {
  const Stack stack(node.slots[slot].bits);
  const auto consider = [&](Choice choice, double value) {
    if (value > best.value + kTie) best = {value, choice, 1U << slot};
  };
  if (node.holy_water > 0 && node.most > 0 && stack.buc() != Buc::kBlessed) {
    Node next = node;
    --next.holy_water;
    next.slots[slot].bits = stack.WithBuc(plan::AfterHolyWater(stack.buc(), 1)).bits();
    consider(kBless, Solve(next));
  }
  const size_t empty = std::ranges::find(node.slots, Slot{}) - node.slots.begin();
  if (stack.units() > 1 && empty < start_.slot_count) {
    Node next = node;
    next.slots[slot].bits = stack.WithUnits(1).bits();
    next.slots[empty] = next.slots[slot];
    consider(kSplit, Solve(next));
  }
  if (node.potions > 0 && (*start_.tables)[stack.type()].can_be_dipped) {
    Node next = node;
    --next.potions;
    consider(kDip, Mean(next, slot, ResultsOf(node.slots[slot]).of_dip));
  }
  if (node.fixes > 0 && node.slots[slot].original != ObjectId::kNone) {
    Node next = node;
    --next.fixes;
    next.slots[slot].original = ObjectId::kNone;
    consider(kFix, Solve(next));
  }
}

Search::Option Search::BestOption(const Node& node) {
  Option best{Worth(node)};
  uint32_t present = 0;
  for (size_t slot = 0; slot < start_.slot_count; ++slot) {
    if (node.slots[slot].bits == 0) continue;
    present |= 1U << slot;
    TrySupplies(node, slot, best);
  }
  if (node.most == 0) return best;
  const double empty = OddsOfEmpty({node.least, node.most}).probability();
  Node next = node;
  next.least = next.most = 0;
  const double if_empty = empty > 0 ? empty * Solve(next) : 0;
  const Range left = AfterZap({node.least, node.most});
  next.least = left.low;
  next.most = left.high;
  for (uint32_t laid = 1; laid <= present; ++laid) {
    if ((laid & ~present) != 0) continue;
    for (size_t slot = 0; slot < start_.slot_count; ++slot)
      next.slots[slot].is_laid = laid >> slot & 1;
    const double value = if_empty + (1 - empty) * Solve(next);
    if (value > best.value + kTie) best = {value, 1, laid};
  }
  return best;
}

absl::StatusOr<double> Search::Value(const State& state, const StepBudget& budget,
                                     std::span<uint8_t> move) {
  budget_ = &budget;
  steps_ = 0;
  const Option best = BestOption(NodeOf(state));
  if (is_spent_) return budget.Failure("the search");
  if (!move.empty() && best.choice == 1) LaySafely(state, best.slots, move);
  if (!move.empty() && best.choice >= kBless) move[std::countr_zero(best.slots)] = best.choice;
  return best.value - state.paid;
}

absl::StatusOr<double> Search::ActionValue(const State& state, Move move,
                                           const StepBudget& budget) {
  budget_ = &budget;
  steps_ = 0;
  // Only a golem tells one material from another.
  const bool materials_matter = MayRaiseGolem(state, move);
  const auto key = [&](Stack outcome) {
    if (!IsChange(outcome)) return outcome.bits();
    return Stack(stand_ins_[Index(outcome.type())], 0,
                 materials_matter ? outcome.material() : Material{}, outcome.buc(), outcome.units())
               .bits() |
           (outcome.bits() & Stack::kHazy);
  };
  double value = 0;
  absl::Status status =
      Enumerate(state, move, budget, key, [&](double chance, const State& next, StepResult result) {
        value +=
            chance * (result.reward + (result.terminated ? 0 : Solve(NodeOf(next)) - next.paid));
      });
  if (is_spent_) return budget.Failure("the search");
  if (!status.ok()) return status;
  return value;
}

}  // namespace polyrules::env::stash
