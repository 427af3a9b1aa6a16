#include "core/analysis/plan/search.h"

#include <algorithm>

#include "core/analysis/plan/all_layouts.h"

namespace polyrules::plan {
namespace {

constexpr int64_t kMostUnits = 10;
constexpr int kStepsPerLayout = 4;
// A layout must beat a plainer one by more than rounding.
constexpr double kMargin = 1 + 1e-12;

// Numbers the likenesses from 1, and clears those that no other stack shares.
Stacks Relabelled(const Stacks& stacks) {
  Stacks relabelled = stacks;
  for (size_t i = 0; i < stacks.size(); ++i) {
    const uint64_t likeness = stacks[i].likeness;
    const bool shared = likeness != 0 && std::ranges::count(stacks, likeness, &Stack::likeness) > 1;
    relabelled[i].likeness =
        shared ? std::ranges::find(stacks, likeness, &Stack::likeness) - stacks.begin() + 1 : 0;
  }
  return relabelled;
}

}  // namespace

double Search::ValueIfStopped(const Stacks& stacks) const {
  std::vector<Holding> holdings = held_;
  for (const Stack& stack : stacks)
    holdings.push_back({kinds_[stack.kind.family].claim, stack.kind.quantity});
  return kinds_.wishes().ValueOf(kinds_.wishes().Count(holdings));
}

double Search::Value(Stacks stacks, int charges) {
  if (!effort_.Charge(1)) return 0;
  std::ranges::sort(stacks);
  std::pair key(std::move(stacks), charges);
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  const double value = Best(key.first, charges, /*likeness_known=*/false).value;
  return values_[std::move(key)] = value;
}

double Search::Follow(const Beam& beam, int square, int least_range, int lost, Stacks& after) {
  if (square == kSquares || beam.piles[square].empty()) return Value(after, beam.charges_after);
  int reaching = least_range;
  while (reaching <= kBeamRange.high && !Reaches(Direction::kLine, reaching - lost, square + 1))
    ++reaching;
  const double missed =
      static_cast<double>(reaching - least_range) / (kBeamRange.high + 1 - least_range);

  const size_t size = after.size();
  double value = 0;
  if (missed > 0) {
    for (int beyond = square; beyond < kSquares; ++beyond) {
      for (const Stack& stack : beam.piles[beyond]) falls_.Keep(stack, beam.keeping, after);
    }
    value = missed * Value(after, beam.charges_after);
    after.resize(size);
  }
  if (missed == 1) return value;
  for (const PileFall& fall : falls_.Of(beam.piles[square], beam.keeping)) {
    if (effort_.enumerator().is_spent()) break;
    after.insert(after.end(), fall.stacks.begin(), fall.stacks.end());
    value +=
        (1 - missed) * fall.probability *
        Follow(beam, square + 1, reaching, lost + (fall.affected ? kAffectedPileCost : 0), after);
    after.resize(size);
  }
  return value;
}

double Search::Expect(const Stacks& stacks, const Layout& layout, int charges) {
  Beam beam{.charges_after = charges - 1, .keeping = Keeping::kOnlyClaims};
  if (charges > 1) beam.keeping = FitsSafely(stacks) ? Keeping::kNoMaterials : Keeping::kAll;
  Stacks left = stacks;
  for (const Portion& portion : layout) {
    Stack& stack = left[portion.stack];
    stack.kind.quantity -= portion.units;
    beam.piles[portion.square].push_back({{stack.kind.family, portion.units}, stack.material});
  }
  Stacks after;
  for (const Stack& stack : left) falls_.Keep(stack, beam.keeping, after);
  return Follow(beam, 0, kBeamRange.low, 0, after);
}

bool Search::MightMerge(const Stacks& stacks, const Layout& layout) const {
  const auto family_of = [&](const Portion& portion) { return stacks[portion.stack].kind.family; };
  const bool can_be_regrouped = FitsSafely(stacks);
  return std::ranges::any_of(layout, [&](const Portion& one) {
    const auto alike = std::ranges::count_if(layout, [&](const Portion& other) {
      return family_of(other) == family_of(one) && (can_be_regrouped || other.square == one.square);
    });
    return kinds_[family_of(one)].stacks && alike > (can_be_regrouped ? kSureSquares : 1);
  });
}

Search::Choice Search::Best(const Stacks& stacks, int charges, bool likeness_known) {
  Choice best{.value = ValueIfStopped(stacks)};
  if (charges == 0) return best;
  double surely_buildable = best.value;
  ForEachLayout(stacks, kinds_.wishes().splits_stacks, [&](const Layout& layout) {
    const double value = Expect(stacks, layout, charges);
    if (likeness_known || !MightMerge(stacks, layout))
      surely_buildable = std::max(surely_buildable, value);
    if (value > best.value * kMargin) best = {layout, value};
    return effort_.Charge(kStepsPerLayout);
  });
  presumed_unlike_ |= best.value > surely_buildable * kMargin;
  return best;
}

std::optional<Search::Choice> Search::Choose(std::span<const Stack> stacks, int charges) {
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
  if (units > kMostUnits || effort_.enumerator().is_spent()) return std::nullopt;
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
    Choice best = Best(key.first, charges, /*likeness_known=*/true);
    if (effort_.enumerator().is_spent()) return std::nullopt;
    known = choices_.emplace(key, std::move(best)).first;
  }
  Choice choice = known->second;
  for (Portion& portion : choice.layout) portion.stack = order[portion.stack];
  return choice;
}

}  // namespace polyrules::plan
