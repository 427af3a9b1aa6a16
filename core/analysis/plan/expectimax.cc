#include "core/analysis/plan/expectimax.h"

#include <algorithm>

#include "core/analysis/plan/all_layouts.h"

namespace polyrules::plan {
namespace {

constexpr int64_t kMostUnits = 10;
constexpr int kStepsPerLayout = 4;

// Numbers the merge keys from 1, and clears those that no other stack shares.
Stacks Relabelled(const Stacks& stacks) {
  Stacks relabelled = stacks;
  for (size_t i = 0; i < stacks.size(); ++i) {
    const uint64_t merge_key = stacks[i].merge_key;
    const bool shared =
        merge_key != 0 && std::ranges::count(stacks, merge_key, &Stack::merge_key) > 1;
    relabelled[i].merge_key =
        shared ? std::ranges::find(stacks, merge_key, &Stack::merge_key) - stacks.begin() + 1 : 0;
  }
  return relabelled;
}

}  // namespace

double Expectimax::ValueIfStopped(const Stacks& stacks) const {
  std::vector<Holding> holdings = held_;
  for (const Stack& stack : stacks)
    holdings.push_back({kinds_[stack.kind.family].claim, stack.kind.quantity});
  return kinds_.objective().ValueOf(kinds_.objective().Count(holdings));
}

double Expectimax::Value(Stacks stacks, int charges) {
  if (!enumerator_.Charge(1)) return 0;
  std::ranges::sort(stacks);
  std::pair key(std::move(stacks), charges);
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  const double value = Best(key.first, charges, /*keys_known=*/false).value;
  return values_[std::move(key)] = value;
}

double Expectimax::ExpectFrom(const LaidPiles& laid, int square, int least_range, int lost,
                              Stacks& after) {
  if (square == kSquares || laid.piles[square].empty()) return Value(after, laid.charges_after);
  int reaching = least_range;
  while (reaching <= kBeamRange.high && !Reaches(Direction::kLine, reaching - lost, square + 1))
    ++reaching;
  const double missed =
      static_cast<double>(reaching - least_range) / (kBeamRange.high + 1 - least_range);

  const size_t size = after.size();
  double value = 0;
  if (missed > 0) {
    for (int beyond = square; beyond < kSquares; ++beyond) {
      for (const Stack& stack : laid.piles[beyond])
        outcomes_.AppendReduced(stack, laid.detail, after);
    }
    value = missed * Value(after, laid.charges_after);
    after.resize(size);
  }
  if (missed == 1) return value;
  for (const PileOutcome& outcome : outcomes_.Of(laid.piles[square], laid.detail)) {
    if (enumerator_.is_spent()) break;
    after.insert(after.end(), outcome.stacks.begin(), outcome.stacks.end());
    value += (1 - missed) * outcome.probability *
             ExpectFrom(laid, square + 1, reaching,
                        lost + (outcome.affected ? kAffectedPileCost : 0), after);
    after.resize(size);
  }
  return value;
}

double Expectimax::Expect(const Stacks& stacks, const Layout& layout, int charges) {
  LaidPiles laid{.charges_after = charges - 1, .detail = StateDetail::kOnlyClaims};
  if (charges > 1) laid.detail = FitsSafely(stacks) ? StateDetail::kNoMaterials : StateDetail::kAll;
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

bool Expectimax::MightMerge(const Stacks& stacks, const Layout& layout) const {
  const auto family_of = [&](const Portion& portion) { return stacks[portion.stack].kind.family; };
  const bool can_be_regrouped = FitsSafely(stacks);
  return std::ranges::any_of(layout, [&](const Portion& one) {
    const auto alike = std::ranges::count_if(layout, [&](const Portion& other) {
      return family_of(other) == family_of(one) && (can_be_regrouped || other.square == one.square);
    });
    return kinds_[family_of(one)].stacks && alike > (can_be_regrouped ? kSureSquares : 1);
  });
}

Expectimax::Choice Expectimax::Best(const Stacks& stacks, int charges, bool keys_known) {
  Choice best{.value = ValueIfStopped(stacks)};
  if (charges == 0) return best;
  double surely_buildable = best.value;
  ForEachLayout(stacks, kinds_.objective().splits_stacks, [&](const Layout& layout) {
    const double value = Expect(stacks, layout, charges);
    if (keys_known || !MightMerge(stacks, layout))
      surely_buildable = std::max(surely_buildable, value);
    if (value > best.value * kMargin) best = {layout, value};
    return enumerator_.Charge(kStepsPerLayout);
  });
  assumed_no_merges_ |= best.value > surely_buildable * kMargin;
  return best;
}

std::optional<Expectimax::Choice> Expectimax::Choose(std::span<const Stack> stacks, int charges) {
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
    held_ = std::move(held);
    values_.clear();
    choices_.clear();
  }

  std::ranges::stable_sort(
      order, {}, [&](uint32_t i) { return std::pair(stacks[i].kind, stacks[i].material); });
  Stacks sorted;
  for (const uint32_t i : order) sorted.push_back(stacks[i]);
  const std::pair key(Relabelled(sorted), charges);
  auto known = choices_.find(key);
  if (known == choices_.end()) {
    Choice best = Best(key.first, charges, /*keys_known=*/true);
    if (enumerator_.is_spent()) return std::nullopt;
    known = choices_.emplace(key, std::move(best)).first;
  }
  Choice choice = known->second;
  for (Portion& portion : choice.layout) portion.stack = order[portion.stack];
  return choice;
}

}  // namespace polyrules::plan
