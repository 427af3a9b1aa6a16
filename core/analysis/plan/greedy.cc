#include "core/analysis/plan/greedy.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/plan/layout_builder.h"

namespace polyrules::plan {
namespace {

constexpr size_t kMostPriceLists = 512;
constexpr double kLeastGain = 1e-15;

// The chance that a Poisson number with this mean stays below `cap`, in sixteenths so that few
// price lists come up.
double ChanceOfRoom(double supply, int32_t cap) {
  constexpr int kSlices = 1 << 20;
  constexpr int kMostSummed = 500;
  if (cap > kMostSummed || supply > kMostSummed) return supply < cap ? 1 : 0;
  double term = Raise(1 - supply / kSlices, kSlices);
  double chance = 0;
  for (int units = 1; units <= cap; ++units) {
    chance += term;
    term *= supply / units;
  }
  return std::round(chance * 16) / 16;
}

// Caps that no stack could reach by itself are all alike.
Prices ForStacksUpTo(int32_t quantity, Prices prices) {
  for (auto& [value, cap] : prices.of_wants) cap = std::min(cap, quantity);
  return prices;
}

int32_t Largest(const std::vector<Kind>& kinds) {
  int32_t largest = 1;
  for (const Kind kind : kinds) largest = std::max(largest, kind.quantity);
  // Rounded up, so that it seldom changes from zap to zap.
  return largest <= kLargestPortion ? kLargestPortion : kNoCap;
}

}  // namespace

StackValues& GreedyPolicy::ValuesAt(const Prices& prices) {
  return values_.try_emplace(prices, kinds_, prices, StackValues::Squares::kReal).first->second;
}

Prices GreedyPolicy::SetAside(std::vector<Kind>& spare, int charges) {
  const Objective& objective = kinds_.objective();
  std::vector<Kind*> claimants;
  for (Kind& kind : spare) {
    const Family& family = kinds_[kind.family];
    if (family.claim.want == kUnwanted) continue;
    const auto agrees = [&](const Family::Member& member) {
      return kinds_[member.family].claim == family.claim;
    };
    const bool is_scarce =
        objective.wants[family.claim.want].cap != kNoCap || family.claim.NeedsFixing();
    if (is_scarce && std::ranges::all_of(family.members, agrees)) claimants.push_back(&kind);
  }
  Prices prices = PricesOf(objective);
  std::ranges::stable_sort(claimants, {}, [&](const Kind* kind) {
    const Family& family = kinds_[kind->family];
    const auto [value, cap] = prices.of_wants[family.claim.want];
    return std::tuple(family.claim.NeedsFixing(), family.is_fodder,
                      -value * std::min(cap, kind->quantity));
  });

  const int32_t largest = Largest(spare);
  int potions = objective.restore_ability.value_or(0);
  for (Kind* kind : claimants) {
    const Claim claim = kinds_[kind->family].claim;
    int32_t& cap = prices.of_wants[claim.want].second;
    if (cap == 0 || (claim.NeedsFixing() && potions == 0)) continue;
    const Kind counted{kind->family, std::min(kind->quantity, cap)};
    StackValues& values = ValuesAt(ForStacksUpTo(largest, prices));
    const double kept = values.Kept(counted);
    if (values.Best(counted, charges) > kept * (1 + 1e-9)) continue;
    kind->quantity -= counted.quantity;
    if (cap != kNoCap) cap -= counted.quantity;
    // From here on, a hazy stack could only take this one's potion.
    if (claim.NeedsFixing() && --potions == 0) prices.of_fixing = kept;
  }
  return prices;
}

std::vector<GreedyPolicy::Candidate> GreedyPolicy::Candidates(const std::vector<Kind>& spare,
                                                              const Prices& prices, int charges) {
  const int32_t largest = Largest(spare);
  StackValues& full = ValuesAt(ForStacksUpTo(largest, prices));
  std::vector<std::pair<double, uint32_t>> by_cost;
  for (uint32_t i = 0; i < spare.size(); ++i) {
    if (spare[i].quantity == 0 || !kinds_[spare[i].family].is_fodder) continue;
    by_cost.emplace_back(full.Kept(spare[i]) / spare[i].quantity, i);
  }
  std::ranges::sort(by_cost);

  // Fodder with a worth of its own is staked only on the room that cheaper fodder leaves in a cap.
  struct CappedWant {
    size_t want;
    StackValues* yield;
    double supply = 0;
  };
  std::vector<CappedWant> capped_wants;
  for (size_t want = 0;
       want < prices.of_wants.size() && !by_cost.empty() && by_cost.back().first > 0; ++want) {
    const int32_t cap = prices.of_wants[want].second;
    if (cap > 0 && cap != kNoCap)
      capped_wants.push_back({want, &ValuesAt(CountingOnly(kinds_.objective(), want))});
  }

  std::vector<Candidate> candidates;
  for (const auto& [cost, index] : by_cost) {
    const Kind kind = spare[index];
    StackValues* values = &full;
    if (cost > 0 && !capped_wants.empty()) {
      Prices lowered = prices;
      for (const CappedWant& capped : capped_wants) {
        auto& [value, cap] = lowered.of_wants[capped.want];
        value *= ChanceOfRoom(capped.supply, cap);
      }
      values = &ValuesAt(ForStacksUpTo(largest, lowered));
    }
    for (const int units : values->Split(kind, charges)) {
      if (units == 0) break;
      const Kind part{kind.family, units};
      const double gain = values->Zapped(part, charges) - values->Best(part, charges - 1);
      candidates.push_back(
          {{index, units}, std::max(gain, kLeastGain), &values->GolemRiskOf(part, charges)});
      for (CappedWant& capped : capped_wants) capped.supply += capped.yield->Zapped(part, charges);
    }
  }
  return candidates;
}

Layout GreedyPolicy::Choose(std::span<const Stack> stacks, int charges) {
  if (charges == 0) return {};
  if (values_.size() > kMostPriceLists) values_.clear();
  std::vector<Kind> spare;
  spare.reserve(stacks.size());
  for (const Stack& stack : stacks) spare.push_back(stack.kind);
  const Prices prices = SetAside(spare, charges);
  std::vector<Candidate> candidates = Candidates(spare, prices, charges);
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::gain);
  LayoutBuilder builder;
  for (const Candidate& candidate : candidates)
    builder.Add(candidate.portion, stacks[candidate.portion.stack], candidate.gain,
                *candidate.risk);
  return builder.layout();
}

}  // namespace polyrules::plan
