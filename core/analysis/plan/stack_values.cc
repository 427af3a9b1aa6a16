#include "core/analysis/plan/stack_values.h"

#include <algorithm>

#include "core/rules/item/stack.h"

namespace polyrules::plan {
namespace {

// Smaller portions take more naming and dropping, so they must do this much better.
constexpr double kWorthSplitting = 1.01;
// With charges to spare, waiting is as good as zapping to within rounding, and would end the plan.
constexpr double kWaitingPenalty = 1e-9;
constexpr double kUnaffordable = 1e100;

}  // namespace

Prices PricesOf(const Objective& objective) {
  Prices prices{.of_fixing = objective.restore_ability == 0 ? kUnaffordable : 0};
  for (const Want& want : objective.wants) prices.of_wants.emplace_back(want.value, want.cap);
  return prices;
}

Prices CountingOnly(const Objective& objective, size_t want) {
  Prices prices = PricesOf(objective);
  for (size_t i = 0; i < prices.of_wants.size(); ++i) prices.of_wants[i].first = i == want ? 1 : 0;
  return prices;
}

double StackValues::Price(int want, int32_t quantity) const {
  if (want == kUnwanted) return 0;
  const auto [value, cap] = prices_.of_wants[want];
  return value * std::min(quantity, cap);
}

double StackValues::Kept(Kind kind) const {
  const Family& family = kinds_[kind.family];
  if (family.members.empty()) {
    return std::max(Price(family.claim.fallback, kind.quantity),
                    Price(family.claim.want, kind.quantity) - prices_.of_fixing);
  }
  double value = 0;
  for (const Family::Member& member : family.members)
    value += member.share * Kept({member.family, kind.quantity});
  return value;
}

double StackValues::Zapped(Kind kind, int charges) {
  if (const auto known = zapped_.find({kind, charges}); known != zapped_.end())
    return known->second;
  const std::vector<ZapOutcome>& outcomes = kinds_.OutcomesOf(kind);
  if (!kinds_.enumerator().Charge(2 + std::ssize(outcomes) / 2)) return 0;
  double value = 0;
  for (const ZapOutcome& outcome : outcomes)
    value += outcome.probability * Best(outcome.kind, charges - 1);
  return zapped_[{kind, charges}] = value;
}

double StackValues::Dipped(Kind kind, int charges) {
  const std::vector<ZapOutcome>& outcomes = kinds_.OutcomesOf(kind, Means::kPotion);
  if (outcomes.empty()) return charges > 0 ? Best(kind, charges) : Kept(kind);
  double value = 0;
  for (const ZapOutcome& outcome : outcomes)
    value += outcome.probability * (charges > 0 ? Best(outcome.kind, charges) : Kept(outcome.kind));
  return value;
}

bool StackValues::Gains(Kind kind, int charges) {
  const double later = Best(kind, charges - 1);
  return Zapped(kind, charges) > (later - kWaitingPenalty * (later - Kept(kind))) * kMargin;
}

int32_t StackValues::PortionSize(Kind kind, int charges) {
  const int fixed = kinds_.objective().splits_stacks ? tactics_.portion : kLargestPortion;
  kind.quantity = std::min(kind.quantity, fixed > 0 ? fixed : kLargeStack);
  if (const auto known = sizes_.find({kind, charges}); known != sizes_.end()) return known->second;
  int32_t size = 0;
  double best = 0;
  for (int32_t units = kind.quantity; units >= (fixed > 0 ? kind.quantity : 1); --units) {
    const Kind part{kind.family, units};
    if (!Gains(part, charges)) continue;
    const double per_unit = (Zapped(part, charges) - Kept(part)) / units;
    if (size > 0 && per_unit <= best * kWorthSplitting) continue;
    size = units;
    best = per_unit;
  }
  return sizes_[{kind, charges}] = size;
}

StackValues::Portions StackValues::Split(Kind kind, int charges) {
  const int32_t size = PortionSize(kind, charges);
  if (size == 0) return {};
  const int32_t units = std::min(kind.quantity, size * kMostPortions);
  const int32_t count = (units + size - 1) / size;
  Portions portions(count, units / count);
  for (int32_t i = 0; i < units % count; ++i) ++portions[i];
  return portions;
}

double StackValues::Best(Kind kind, int charges) {
  if (!kinds_[kind.family].is_fodder || (charges == 0 && !prices_.ends_with_dip)) return Kept(kind);
  if (const auto known = best_.find({kind, charges}); known != best_.end()) return known->second;
  if (!kinds_.enumerator().Charge(2)) return 0;
  double value = 0;
  if (charges == 0) {
    const Kind part{kind.family, std::min(kind.quantity, kLargestPortion)};
    value = Kept(kind) + std::max(0.0, Dipped(part, 0) - Kept(part));
  } else {
    Kind left = kind;
    for (const int32_t units : Split(kind, charges)) {
      value += Zapped({kind.family, units}, charges);
      left.quantity -= units;
    }
    if (left.quantity > 0) value += Best(left, charges - 1);
    if (charges < std::ssize(tactics_.empty_chances))
      value += tactics_.empty_chances[charges] * (Best(kind, 0) - value);
  }
  return best_[{kind, charges}] = value;
}

const GolemRisk& StackValues::GolemRiskOf(Kind kind, int charges) {
  const auto [entry, is_new] = risks_.try_emplace({kind, charges});
  GolemRisk& risk = entry->second;
  if (!is_new) return risk;
  for (const ZapOutcome& outcome : kinds_.OutcomesOf(kind)) {
    const double value = outcome.probability * Best(outcome.kind, charges - 1);
    if (outcome.seeded) risk.seeds[Index(outcome.material)] += outcome.probability;
    (outcome.seeded ? risk.own_loss : risk.exposure[Index(outcome.material)]) += value;
  }
  return risk;
}

}  // namespace polyrules::plan
