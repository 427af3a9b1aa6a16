#include "core/analysis/plan/review.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/analysis/plan/layout_builder.h"
#include "core/analysis/plan/planner.h"

namespace polyrules::plan {
namespace {

// A layout's gain by the tables, in its parts.
struct Account {
  std::map<Kind, double> gains;  // If the beam reached all. The kinds are of one unit.
  std::map<Kind, int64_t> units;
  double out_of_reach = 0;
  double to_golems = 0;
};

Account AccountOf(const Layout& layout, std::span<const Stack> stacks, Position& position,
                  int charges, PriceBook& book) {
  std::map<int, std::pair<PileRisk, double>> squares;
  Account account;
  for (const Portion& portion : layout) {
    const Stack& stack = stacks[portion.stack];
    auto& [risk, gain] = squares[portion.square];
    const Kind part{stack.kind.family, std::min(portion.units, kLargestPortion)};
    if (!book.kinds()[part.family].is_fodder) continue;
    // What has been set aside towards a cap is worth its full price.
    const bool is_spare = portion.units <= position.spare()[portion.stack].quantity;
    StackValues& values = is_spare ? position.ValuesFor(part.family) : book.Base(part.family);
    // Alike units are counted together, however they are split.
    const double own =
        values.Zapped(part, charges) - values.Best({part.family, 1}, charges - 1) * part.quantity;
    account.gains[{part.family, 1}] += own;
    account.units[{part.family, 1}] += portion.units;
    gain += own;
    risk.Add({values.GolemRiskOf(part, charges), stack.material, book.tactics().golem_prices},
             portion.units);
  }
  int piles_before = 0;
  for (const auto& [square, pile] : squares) {
    const double reach = ChanceToReach(square, piles_before++);
    account.out_of_reach += (1 - reach) * std::max(pile.second, 0.0);
    account.to_golems += reach * pile.first.loss();
  }
  return account;
}

// The squares that every beam reaches can change places, as can a pile's stacks.
auto Normalised(const Layout& layout, std::span<const Stack> stacks) {
  std::vector<std::vector<std::pair<Kind, Material>>> piles(kBeamRange.high);
  for (const Portion& portion : layout) {
    const Stack& stack = stacks[portion.stack];
    piles[portion.square].emplace_back(Kind{stack.kind.family, portion.units}, stack.material);
  }
  for (auto& pile : piles) std::ranges::sort(pile);
  std::sort(piles.begin(), piles.begin() + kSureSquares);
  return piles;
}

// The player's portions by entry.
Layout LayoutOf(const std::vector<OwnPortion>& own, const Inventory& inventory) {
  Layout layout;
  for (const OwnPortion& portion : own) {
    const auto entry = std::ranges::find_if(inventory, [&](const Entry& one) {
      return std::ranges::count(one.parts, portion.item, &Entry::Part::id) > 0;
    });
    const auto stack = static_cast<uint32_t>(entry - inventory.begin());
    const auto alike = std::find_if(layout.rbegin(), layout.rend(), [&](const Portion& laid) {
      return laid.stack == stack && laid.square == portion.square;
    });
    if (alike == layout.rend() || !portion.merges) {
      layout.push_back({stack, portion.units, portion.square});
    } else {
      alike->units += portion.units;
    }
  }
  return layout;
}

// Whether two layouts differ only in ways that the beam doesn't care about.
bool AreEquivalent(const Layout& one, const Layout& other, std::span<const Stack> stacks) {
  return Normalised(one, stacks) == Normalised(other, stacks);
}

// Where `own` loses against `planned` by the tables, which is all but what comes before the zap.
std::vector<LayoutFault> FindFaults(const Layout& own, const Layout& planned,
                                    const Opening& opening, PriceBook& book) {
  using enum LayoutFault::Kind;
  const std::span<const Stack> stacks = opening.stacks;
  const int charges = std::min(opening.supplies.charges, book.tactics().horizon);
  Position position(book, stacks, charges);
  Account mine = AccountOf(own, stacks, position, charges, book);
  Account best = AccountOf(planned, stacks, position, charges, book);
  std::vector<int32_t> laid(stacks.size());
  for (const Portion& portion : own) laid[portion.stack] += portion.units;

  std::vector<LayoutFault> faults = {{kWorthMore},
                                     {kLeftOut},
                                     {kPortionSize},
                                     {kOutOfReach, mine.out_of_reach - best.out_of_reach},
                                     {kGolems, mine.to_golems - best.to_golems}};
  std::map<Kind, bool> is_counted;
  for (uint32_t i = 0; i < stacks.size(); ++i) {
    const Kind unit{stacks[i].kind.family, 1};
    const double loss = best.gains[unit] - mine.gains[unit];
    if (loss <= std::abs(best.gains[unit]) * 1e-9) continue;
    const int64_t excess = mine.units[unit] - best.units[unit];
    const bool is_staked = excess > 0 && book.Base(unit.family).Kept(unit) > 0;
    const LayoutFault::Kind kind = is_staked ? kWorthMore : excess < 0 ? kLeftOut : kPortionSize;
    if (kind == kLeftOut ? laid[i] == stacks[i].kind.quantity : laid[i] == 0) continue;
    LayoutFault& fault = *std::ranges::find(faults, kind, &LayoutFault::kind);
    if (!std::exchange(is_counted[unit], true)) fault.cost += loss;
    fault.entries.push_back(i);
  }
  std::erase_if(faults, [](const LayoutFault& fault) { return fault.cost <= 1e-12; });
  return faults;
}

}  // namespace

Review Planner::ReviewLayout(const Plan& plan) {
  using enum LayoutFault::Kind;
  const Opening& planned = plan.opening;
  Review review{.layout = LayoutOf(question_.layout, inventory_),
                .outlook = plan.outlook,
                .expected_value = plan.expected_value()};
  const auto is_fodder = [&](const Portion& portion) {
    return inventory_[portion.stack].IsFodder();
  };
  if (planned.identify.empty() && !planned.move.dip &&
      std::ranges::all_of(review.layout, is_fodder) &&
      AreEquivalent(review.layout, plan.layout, planned.stacks))
    return review;

  Solution own = solution_;
  own.opening.identify.clear();
  own.opening.move = {.layout = review.layout};
  if (own.exact) own.exact = search_.Evaluate(planned.stacks, review.layout, planned.supplies);
  review.outlook = own.outlook = RunRollouts(own, own.opening, 1);
  review.expected_value = std::max(own.value(), 0.0);
  review.outlook.golem_cost = own.value() - own.net();
  const double shortfall = solution_.net() - own.net();
  review.regret = std::max(shortfall + review.outlook.treasure_cost, 0.0);

  review.faults = FindFaults(review.layout, plan.layout, planned, greedy_->book());
  double by_tables = 0;
  for (const LayoutFault& fault : review.faults) by_tables += fault.cost;
  LayoutFault treasures{kTreasure, review.outlook.treasure_cost};
  for (const Portion& portion : review.layout) {
    if (inventory_[portion.stack].IsDear() &&
        std::ranges::count(treasures.entries, portion.stack) == 0)
      treasures.entries.push_back(portion.stack);
  }
  if (!treasures.entries.empty()) review.faults.push_back(treasures);
  // The tables don't know what a portion costs in potions or scrolls.
  if (greedy_->book().tactics().portion > 0 && review.layout.size() > plan.layout.size()) {
    std::erase_if(review.faults,
                  [](const LayoutFault& fault) { return fault.kind == kPortionSize; });
    LayoutFault& split =
        review.faults.emplace_back(LayoutFault{kPortionSize, shortfall - by_tables});
    for (const Portion& portion : plan.layout) {
      if (portion.units > kLargeStack && std::ranges::count(split.entries, portion.stack) == 0)
        split.entries.push_back(portion.stack);
    }
    if (split.entries.empty()) review.faults.pop_back();
  }
  if (!planned.identify.empty()) {
    review.faults.push_back({kIdentifyFirst, shortfall - by_tables, planned.identify});
  } else if (planned.move.dip) {
    review.faults.push_back({kDipFirst, shortfall - by_tables, {planned.move.dip->stack}});
  }
  std::ranges::stable_sort(review.faults, std::greater(), &LayoutFault::cost);

  // What treasures cost comes from the plays even where the rest is exact.
  if (!own.exact || review.outlook.treasure_cost > 0) {
    const auto margin_of = [](const Solution& one) {
      return one.exact ? one.outlook.treasure_margin : one.outlook.net_margin;
    };
    const double margin = std::sqrt(Raise(margin_of(own), 2) + Raise(margin_of(solution_), 2));
    review.interval = {std::max(review.regret - margin, 0.0), review.regret + margin};
    // A difference that the plays can't tell from noise is held to what the tables say.
    if (review.regret < margin && review.outlook.treasure_cost == 0)
      review.regret = std::min(review.regret, by_tables);
  }
  if (review.regret <= std::abs(solution_.value()) * 1e-9) {
    review.regret = 0;
    review.faults.clear();
  }
  return review;
}

}  // namespace polyrules::plan
