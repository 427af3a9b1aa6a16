#include "core/analysis/plan/expectimax.h"

#include <algorithm>

#include "core/analysis/plan/all_layouts.h"

namespace polyrules::plan {
namespace {

constexpr int64_t kMostUnits = 10;
constexpr int kStepsPerLayout = 4;

Stacks InOrder(std::span<const Stack> stacks, const std::vector<uint32_t>& order) {
  Stacks sorted;
  for (const uint32_t i : order) sorted.push_back({stacks[i].kind, stacks[i].material});
  return sorted;
}

}  // namespace

double Expectimax::ValueIfStopped(const Stacks& stacks) const {
  std::vector<Holding> holdings = held_;
  for (const Stack& stack : stacks)
    holdings.push_back({kinds_[stack.kind.family].claim, stack.kind.quantity});
  return kinds_.objective().ValueOf(kinds_.objective().Count(holdings));
}

std::span<const Stack> Expectimax::FodderOf(const Stacks& stacks) const {
  const auto is_fodder = [&](const Stack& stack) { return kinds_[stack.kind.family].is_fodder; };
  return {stacks.begin(), std::ranges::find_if_not(stacks, is_fodder)};
}

Expectation Expectimax::Value(Stacks stacks, Supplies supplies) {
  if (!enumerator_.Charge(1)) return {};
  std::ranges::sort(stacks, {}, [&](const Stack& stack) {
    return std::pair(!kinds_[stack.kind.family].is_fodder, stack);
  });
  State state(std::move(stacks), supplies.charges, supplies.potions);
  if (const auto known = tables_->values.find(state); known != tables_->values.end())
    return known->second;
  const Expectation expected = Best(std::get<Stacks>(state), supplies).expected;
  return tables_->values[std::move(state)] = expected;
}

Expectation Expectimax::ExpectFrom(const LaidPiles& laid, int square, int least_range, int lost,
                                   Stacks& after) {
  if (square == kSquares || laid.piles[square].empty()) return Value(after, laid.after);
  int reaching = least_range;
  while (reaching <= kBeamRange.high && !Reaches(Direction::kLine, reaching - lost, square + 1))
    ++reaching;
  const double missed =
      static_cast<double>(reaching - least_range) / (kBeamRange.high + 1 - least_range);

  const size_t size = after.size();
  Expectation expected;
  if (missed > 0) {
    for (int beyond = square; beyond < kSquares; ++beyond) {
      for (const Stack& stack : laid.piles[beyond])
        outcomes_.AppendReduced(stack, laid.detail, after);
    }
    expected.Add(missed, Value(after, laid.after));
    after.resize(size);
  }
  if (missed == 1) return expected;
  const PileOdds& odds = outcomes_.Of(laid.piles[square], laid.detail);
  expected.golem_cost += (1 - missed) * odds.golem_cost;
  for (const PileOutcome& outcome : odds.outcomes) {
    if (enumerator_.is_spent()) break;
    after.insert(after.end(), outcome.stacks.begin(), outcome.stacks.end());
    expected.Add((1 - missed) * outcome.probability,
                 ExpectFrom(laid, square + 1, reaching,
                            lost + (outcome.affected ? kAffectedPileCost : 0), after));
    after.resize(size);
  }
  return expected;
}

Expectation Expectimax::ExpectZap(const Stacks& stacks, const Layout& layout, Supplies supplies) {
  --supplies.charges;
  LaidPiles laid{.after = supplies, .detail = StateDetail::kNoMaterials};
  if (supplies.charges + supplies.potions == 0) laid.detail = StateDetail::kOnlyClaims;
  if (supplies.charges > 0 && !FitsSafely(FodderOf(stacks))) laid.detail = StateDetail::kAll;
  Stacks left = stacks;
  for (const Portion& portion : layout) {
    Stack& stack = left[portion.stack];
    stack.kind.quantity -= portion.units;
    laid.piles[portion.square].push_back({{stack.kind.family, portion.units}, stack.material});
  }
  Stacks after;
  for (const Stack& stack : left) outcomes_.AppendReduced(stack, laid.detail, after);
  return ExpectFrom(laid, 0, kBeamRange.low, 0, after);
}

Expectation Expectimax::ExpectDip(const Stacks& stacks, Portion dip, Supplies supplies) {
  --supplies.potions;
  Stacks left = stacks;
  left[dip.stack].kind.quantity -= dip.units;
  const Stack& dipped = stacks[dip.stack];
  Expectation expected;
  for (const ZapOutcome& outcome :
       kinds_.OutcomesOf({dipped.kind.family, dip.units}, Means::kPotion)) {
    Stacks after;
    for (const Stack& stack : left) outcomes_.AppendReduced(stack, StateDetail::kAll, after);
    const Material material =
        outcome.material == Material::kNone ? dipped.material : outcome.material;
    outcomes_.AppendReduced({outcome.kind, material}, StateDetail::kAll, after);
    expected.Add(outcome.probability, Value(std::move(after), supplies));
  }
  return expected;
}

Expectimax::Choice Expectimax::Best(const Stacks& stacks, Supplies supplies) {
  Choice best{.expected = {ValueIfStopped(stacks)}};
  const std::span<const Stack> fodder = FodderOf(stacks);
  if (supplies.charges > 0) {
    ForEachLayout(fodder, kinds_.objective().splits_stacks, [&](const Layout& layout) {
      const Expectation expected = ExpectZap(stacks, layout, supplies);
      if (expected.net() > best.expected.net() * kMargin) best = {{.layout = layout}, expected};
      return enumerator_.Charge(kStepsPerLayout);
    });
  }
  for (uint32_t i = 0; i < fodder.size() && supplies.potions > 0; ++i) {
    for (int32_t units = fodder[i].kind.quantity; units > 0; --units) {
      const Expectation expected = ExpectDip(stacks, {i, units}, supplies);
      if (expected.net() > best.expected.net() * kMargin) best = {{Portion{i, units}}, expected};
    }
  }
  return best;
}

std::optional<std::vector<uint32_t>> Expectimax::Prepare(std::span<const Stack> stacks) {
  std::vector<Holding> held;
  std::vector<uint32_t> order;
  int64_t units = 0;
  for (uint32_t i = 0; i < stacks.size(); ++i) {
    const Family& family = kinds_[stacks[i].kind.family];
    if (family.is_fodder) {
      order.push_back(i);
      units += stacks[i].kind.quantity;
    } else if (!family.claim.IsEmpty()) {
      held.push_back({family.claim, stacks[i].kind.quantity});
    }
  }
  if (units > kMostUnits || enumerator_.is_spent()) return std::nullopt;
  if (held != held_) {
    // What a zap has made comes and goes from play to play, so each set keeps its tables.
    tables_ = &tables_by_held_[held];
    held_ = std::move(held);
  }
  std::ranges::stable_sort(
      order, {}, [&](uint32_t i) { return std::pair(stacks[i].kind, stacks[i].material); });
  return order;
}

std::optional<Expectimax::Choice> Expectimax::Choose(std::span<const Stack> stacks,
                                                     Supplies supplies) {
  const std::optional<std::vector<uint32_t>> order = Prepare(stacks);
  if (!order) return std::nullopt;
  const State state(InOrder(stacks, *order), supplies.charges, supplies.potions);
  auto known = tables_->choices.find(state);
  if (known == tables_->choices.end()) {
    Choice best = Best(std::get<Stacks>(state), supplies);
    if (enumerator_.is_spent()) return std::nullopt;
    known = tables_->choices.emplace(state, std::move(best)).first;
  }
  Choice choice = known->second;
  for (Portion& portion : choice.move.layout) portion.stack = (*order)[portion.stack];
  if (choice.move.dip) choice.move.dip->stack = (*order)[choice.move.dip->stack];
  return choice;
}

std::optional<Expectation> Expectimax::Evaluate(std::span<const Stack> stacks, Layout layout,
                                                Supplies supplies) {
  const std::optional<std::vector<uint32_t>> order = Prepare(stacks);
  if (!order) return std::nullopt;
  int squares = 0;
  for (Portion& portion : layout) {
    portion.stack = std::ranges::find(*order, portion.stack) - order->begin();
    if (portion.stack == order->size() || portion.square > std::min(squares, kSquares - 1))
      return std::nullopt;
    squares = std::max(squares, portion.square + 1);
  }
  const Expectation expected = ExpectZap(InOrder(stacks, *order), layout, supplies);
  return enumerator_.is_spent() ? std::nullopt : std::optional(expected);
}

}  // namespace polyrules::plan
