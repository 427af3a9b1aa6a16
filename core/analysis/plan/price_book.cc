#include "core/analysis/plan/price_book.h"

#include <algorithm>
#include <tuple>

namespace polyrules::plan {

PriceBook::PriceBook(Kinds& kinds, Tactics tactics) : kinds_(kinds), tactics_(std::move(tactics)) {
  for (size_t i = 0; i < concerns_.size(); ++i) {
    for (const Want& want : kinds.objective().wants) {
      concerns_[i].push_back(
          Objective::Concerns(*kinds.world().ruleset, want, static_cast<ObjectClass>(i)));
    }
  }
}

StackValues& PriceBook::Base(FamilyId family) {
  const ObjectClass object_class = kinds_[family].object_class;
  StackValues*& values = base_[Index(object_class)];
  if (values == nullptr) values = &At(PricesOf(kinds_.objective()), object_class);
  return *values;
}

StackValues& PriceBook::At(Prices prices, ObjectClass object_class) {
  for (size_t want = 0; want < prices.of_wants.size(); ++want) {
    auto& [value, cap] = prices.of_wants[want];
    // Caps that no portion could reach by itself are all alike.
    if (cap > kLargestPortion) cap = kNoCap;
    if (!Concerns(want, object_class) || cap == 0 || value == 0) prices.of_wants[want] = {};
  }
  return values_.try_emplace(prices, kinds_, prices, tactics_).first->second;
}

Position::Position(PriceBook& book, std::span<const Stack> stacks, int charges)
    : book_(book), prices_(PricesOf(book.kinds().objective())) {
  const Kinds& kinds = book.kinds();
  spare_.reserve(stacks.size());
  for (const Stack& stack : stacks) spare_.push_back(stack.kind);
  std::vector<Kind*> claimants;
  for (Kind& kind : spare_) {
    const Family& family = kinds[kind.family];
    if (family.claim.want == kUnwanted || !family.has_one_claim) continue;
    if (prices_.of_wants[family.claim.want].second != kNoCap || family.claim.NeedsFixing())
      claimants.push_back(&kind);
  }
  std::ranges::stable_sort(claimants, {}, [&](const Kind* kind) {
    const Family& family = kinds[kind->family];
    const auto [value, cap] = prices_.of_wants[family.claim.want];
    return std::tuple(family.claim.NeedsFixing(), family.is_fodder,
                      -value * std::min(cap, kind->quantity));
  });
  int potions = kinds.objective().restore_ability.value_or(0);
  for (Kind* kind : claimants) SetAside(*kind, charges, potions);
}

void Position::SetAside(Kind& kind, int charges, int& potions) {
  const Family& family = book_.kinds()[kind.family];
  auto& [value, cap] = prices_.of_wants[family.claim.want];
  if (cap == 0 || (family.claim.NeedsFixing() && potions == 0)) return;
  const Kind counted{kind.family, std::min(kind.quantity, cap)};
  if (family.is_fodder) {
    StackValues& values = ValuesFor(kind.family);
    if (values.Best(counted, charges) > values.Kept(counted) * (1 + 1e-9)) return;
  }
  kind.quantity -= counted.quantity;
  if (cap != kNoCap) cap -= counted.quantity;
  // From here on, a hazy stack could only take this one's potion.
  if (family.claim.NeedsFixing() && --potions == 0) prices_.of_fixing = value * counted.quantity;
  values_ = {};
}

StackValues& Position::ValuesFor(FamilyId family) {
  const ObjectClass object_class = book_.kinds()[family].object_class;
  StackValues*& values = values_[Index(object_class)];
  if (values != nullptr) return *values;
  Prices prices = prices_;
  if (!book_.tactics().weighs_caps) {
    const Prices base = PricesOf(book_.kinds().objective());
    for (size_t want = 0; want < prices.of_wants.size(); ++want) {
      if (prices.of_wants[want].second > 0) prices.of_wants[want] = base.of_wants[want];
    }
    prices.of_fixing = base.of_fixing;
  }
  return *(values = &book_.At(std::move(prices), object_class));
}

}  // namespace polyrules::plan
