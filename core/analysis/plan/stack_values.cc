#include "core/analysis/plan/stack_values.h"

#include <algorithm>

#include "core/rules/item/golem.h"

namespace polyrules::plan {
namespace {

// More units than fit on the squares.
constexpr int kLargestTabulated = kSquares * kLargestPortion;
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

StackValues::Entry StackValues::NextEntry(const std::vector<Entry>& smaller, Kind kind,
                                          int charges) {
  Entry entry;
  const int largest = std::min(kind.quantity, kLargestPortion);
  if (kind.quantity == largest) {
    const std::vector<ZapOutcome>& outcomes = kinds_.OutcomesOf(kind);
    kinds_.enumerator().Charge(static_cast<int64_t>(outcomes.size()) / 4);
    for (const ZapOutcome& outcome : outcomes) {
      const bool eaten = squares_ == Squares::kReal && outcome.seeded &&
                         outcome.kind.quantity >= kFewestUnitsForGolem;
      if (!eaten) entry.zapped += outcome.probability * Best(outcome.kind, charges - 1);
    }
  }
  kinds_.enumerator().Charge(1 + largest / 4);
  const double later = Best(kind, charges - 1);
  const int smallest = kinds_.objective().splits_stacks ? 1 : largest;
  const auto entry_of = [&](int units) -> const Entry& {
    return units == kind.quantity ? entry : smaller[units];
  };
  if (squares_ == Squares::kUnlimited) {
    entry.best[0] = later;
    for (int units = smallest; units <= largest; ++units) {
      entry.best[0] =
          std::max(entry.best[0], entry_of(units).zapped + smaller[kind.quantity - units].best[0]);
    }
    return entry;
  }

  entry.best[kSquares] = later - kWaitingPenalty * (later - Kept(kind));
  for (int square = kSquares - 1; square >= 0; --square) {
    entry.best[square] = entry.best[kSquares];
    for (int units = largest; units >= smallest; --units) {
      const Entry& part = entry_of(units);
      const double missed = part.best[kSquares];
      // A portion must gain by the zap, and not just by being counted apart against a cap.
      if (part.zapped <= missed * kMargin) continue;
      const double value = missed + kReach[square] * (part.zapped - missed) +
                           smaller[kind.quantity - units].best[square + 1];
      if (value <= entry.best[square]) continue;
      entry.best[square] = value;
      entry.portion[square] = static_cast<uint8_t>(units);
    }
  }
  return entry;
}

const std::vector<StackValues::Entry>& StackValues::Table(Kind kind, int charges) {
  std::vector<Entry>& table = tables_[{kind.family, charges}];
  if (table.empty()) table.emplace_back();
  while (std::ssize(table) <= kind.quantity) {
    const Kind next{kind.family, static_cast<int32_t>(table.size())};
    table.push_back(kinds_.enumerator().is_spent() ? Entry{} : NextEntry(table, next, charges));
  }
  return table;
}

double StackValues::Zapped(Kind kind, int charges) {
  return Table(kind, charges)[kind.quantity].zapped;
}

double StackValues::Best(Kind kind, int charges) {
  if (charges == 0 || !kinds_[kind.family].is_fodder) return Kept(kind);
  if (kind.quantity <= kLargestTabulated) return Table(kind, charges)[kind.quantity].best[0];
  const Kind part{kind.family, kLargestTabulated};
  if (squares_ == Squares::kReal) return Best(part, charges) + Kept(kind) - Kept(part);
  // The value of a unit is highest in one size of portion, so this much is a bound.
  double per_unit = 0;
  for (int32_t units = 1; units <= kLargestPortion; ++units) {
    per_unit = std::max(per_unit, Best({kind.family, units}, charges) / units);
  }
  return per_unit * kind.quantity;
}

std::array<int, kSquares> StackValues::Split(Kind kind, int charges) {
  kind.quantity = std::min(kind.quantity, kLargestTabulated);
  const std::vector<Entry>& table = Table(kind, charges);
  std::array<int, kSquares> portions{};
  for (int square = 0; square < kSquares; ++square) {
    portions[square] = table[kind.quantity].portion[square];
    if (portions[square] == 0) break;
    kind.quantity -= portions[square];
  }
  return portions;
}

const GolemRisk& StackValues::GolemRiskOf(Kind kind, int charges) {
  const auto [entry, is_new] = risks_.try_emplace({kind, charges});
  GolemRisk& risk = entry->second;
  if (!is_new) return risk;
  for (const ZapOutcome& outcome : kinds_.OutcomesOf(kind)) {
    if (outcome.seeded) {
      risk.seeds[Index(outcome.material)] += outcome.probability;
    } else {
      risk.exposure[Index(outcome.material)] +=
          outcome.probability * Best(outcome.kind, charges - 1);
    }
  }
  return risk;
}

}  // namespace polyrules::plan
