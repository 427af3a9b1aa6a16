#include "core/analysis/plan/relaxation.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/rules/item/stack.h"

namespace polyrules::plan {
namespace {

constexpr int kEdgesPerStep = 32;
constexpr int kLargestBoundedCap = 8;
constexpr int kMostDipsForEach = 4;
constexpr double kNoFixing = 1e100;
constexpr std::array kBases = {0.25, 0.5, 0.7, 0.85};

// By Newton's method, as libm isn't the same everywhere. `power` is from 0 to 1.
double Root(double power, int degree) {
  if (degree == 1 || power <= 0) return power;
  for (double root = 1;;) {
    const double next = ((degree - 1) * root + power / Raise(root, degree - 1)) / degree;
    if (next >= root) return root;
    root = next;
  }
}

double SumOfGreatest(std::vector<double>& numbers, int count) {
  const auto end = numbers.begin() + std::min<ptrdiff_t>(count, std::ssize(numbers));
  std::ranges::partial_sort(numbers, end, std::greater());
  return std::accumulate(numbers.begin(), end, 0.0);
}

}  // namespace

Relaxation::Relaxation(Kinds& kinds, const Question& question, const Inventory& inventory,
                       const std::vector<Dips>& dips)
    : kinds_(kinds), question_(question), inventory_(inventory), dips_(dips) {
  for (const Entry& entry : inventory)
    units_[Index((*kinds.world().ruleset)[entry.item.type].object_class)] += entry.item.quantity;
  for (const Dips& ways : dips) {
    for (const std::optional<Stack>& stack : ways) {
      if (!stack) continue;
      const Family& family = kinds[stack->kind.family];
      if (family.members.empty()) NodeOf(stack->kind.family);
      for (const Family::Member& member : family.members) NodeOf(family.AtBest(member));
    }
  }
  for (uint32_t i = 0; i < nodes_.size(); ++i) Expand(i);
}

uint32_t Relaxation::NodeOf(FamilyId family) {
  const auto [entry, is_new] = node_of_.try_emplace(family, nodes_.size());
  if (is_new) nodes_.push_back({family});
  return entry->second;
}

int64_t Relaxation::UnitsOfClass(const Family& family) const {
  return family.stacks ? std::max<int64_t>(units_[Index(family.object_class)], 1) : 1;
}

void Relaxation::Expand(uint32_t index) {
  const FamilyId family = nodes_[index].family;
  if (!kinds_[family].is_fodder) return;
  // A unit of a still larger portion fares no better.
  const int64_t largest = std::min<int64_t>(UnitsOfClass(kinds_[family]), kLargeStack + 1);
  for (int32_t units = 1; units <= largest; ++units) {
    for (const Means means : {Means::kWand, Means::kPotion}) {
      if (means == Means::kPotion && question_.potions == 0) continue;
      std::vector<Edge> edges;
      for (const ZapOutcome& outcome : kinds_.OutcomesOf({family, units}, means)) {
        const Edge edge{NodeOf(outcome.kind.family), outcome.kind.quantity, outcome.probability};
        if (edges.empty() || edges.back().to != edge.to || edges.back().units != edge.units) {
          edges.push_back(edge);
        } else {
          edges.back().probability += edge.probability;
        }
      }
      edges_ += std::ssize(edges);
      (means == Means::kWand ? nodes_[index].zaps : nodes_[index].dips).push_back(std::move(edges));
    }
  }
}

template <typename Improve>
Relaxation::Table Relaxation::Induct(const std::vector<double>& last, int charges, int dips,
                                     Improve improve) {
  kinds_.enumerator().Charge(edges_ * charges * (dips + 1) / kEdgesPerStep);
  const auto step = [&](auto Node::*moves, const std::vector<double>& from,
                        std::vector<double>& to) {
    for (size_t i = 0; i < nodes_.size(); ++i) {
      int size = 0;
      for (const std::vector<Edge>& edges : nodes_[i].*moves) improve(edges, ++size, from, to[i]);
    }
  };
  Table fewer_dips;
  for (int dip = 0; dip <= dips; ++dip) {
    Table table;
    for (int charge = 0; charge <= charges; ++charge) {
      std::vector<double> row = charge > 0 ? table.back() : dip > 0 ? fewer_dips[0] : last;
      if (charge > 0) step(&Node::zaps, table.back(), row);
      if (dip > 0) step(&Node::dips, fewer_dips[charge], row);
      table.push_back(std::move(row));
    }
    fewer_dips = std::move(table);
  }
  return fewer_dips;
}

Relaxation::Table Relaxation::ValuesAt(const std::vector<double>& prices, double of_fixing,
                                       int charges, int dips) {
  const auto price = [&](int want) { return want == kUnwanted ? 0 : prices[want]; };
  std::vector<double> kept;
  for (const Node& node : nodes_) {
    const Family& family = kinds_[node.family];
    const double per_unit = of_fixing / static_cast<double>(UnitsOfClass(family));
    kept.push_back(std::max(price(family.claim.fallback), price(family.claim.want) - per_unit));
  }
  return Induct(
      kept, charges, dips,
      [](std::span<const Edge> edges, int size, std::span<const double> from, double& best) {
        double value = 0;
        for (const Edge& edge : edges) value += edge.probability * edge.units * from[edge.to];
        best = std::max(best, value / size);
      });
}

double Relaxation::ValueOf(Kind kind, const std::vector<double>& row) const {
  const Family& family = kinds_[kind.family];
  double value = family.members.empty() ? row[node_of_.at(kind.family)] : 0;
  for (const Family::Member& member : family.members)
    value += member.share * row[node_of_.at(family.AtBest(member))];
  return value * kind.quantity;
}

double Relaxation::GainOfDip(const Table& values) const {
  double gain = 0;
  for (const std::vector<double>& row : values) {
    for (size_t i = 0; i < nodes_.size(); ++i) {
      const auto units = static_cast<double>(UnitsOfClass(kinds_[nodes_[i].family]));
      int size = 0;
      for (const std::vector<Edge>& edges : nodes_[i].dips) {
        double value = 0;
        for (const Edge& edge : edges) value += edge.probability * edge.units * row[edge.to];
        gain = std::max(gain, (value / ++size - row[i]) * units);
      }
    }
  }
  return gain;
}

Relaxation::ByCharges Relaxation::SumOver(const Table& values) {
  kinds_.enumerator().Charge(std::ssize(dips_) * std::ssize(values) / 8);
  ByCharges sums;
  for (const std::vector<double>& row : values) {
    double sum = 0;
    std::vector<double> gains;  // Of each potion of holy water, of which two may share one.
    for (const Dips& ways : dips_) {
      const double dry = ValueOf(ways[0].value_or(Stack{}).kind, row);
      sum += dry;
      const auto gain = [&](const std::optional<Stack>& way) {
        return way ? std::max(0.0, ValueOf(way->kind, row) - dry) : 0;
      };
      const double both = gain(ways[2]);
      const double first = std::max(gain(ways[1]), both / 2);
      if (first > 0) gains.insert(gains.end(), {first, std::max(0.0, both - first)});
    }
    sums.push_back(sum + SumOfGreatest(gains, question_.holy_water));
  }
  return sums;
}

Relaxation::ByCharges Relaxation::SumAt(const Multipliers& multipliers) {
  const Objective& objective = question_.objective;
  std::vector<double> prices;
  prices.reserve(objective.wants.size());
  for (size_t i = 0; i < objective.wants.size(); ++i)
    prices.push_back(objective.wants[i].value - multipliers.capped[i]);
  const double of_fixing = objective.restore_ability == 0 ? kNoFixing : multipliers.of_fixing;
  const int charges = question_.charges.most();
  const int potions = question_.potions;
  // Either each potion gains the most that one can, or every unit has all of them.
  const Table values = ValuesAt(prices, of_fixing, charges, 0);
  ByCharges sums = SumOver(values);
  const double of_potions = potions * GainOfDip(values);
  for (double& sum : sums) sum += of_potions;
  if (potions == 0 || potions > kMostDipsForEach) return sums;
  const ByCharges others = SumOver(ValuesAt(prices, of_fixing, charges, potions));
  for (size_t i = 0; i < sums.size(); ++i) sums[i] = std::min(sums[i], others[i]);
  return sums;
}

double Relaxation::LeastPowerOfAll(double z, const std::vector<double>& row) const {
  double product = 1;
  double may_be_held = 0;
  std::vector<double> by_holy_water;
  for (size_t i = 0; i < dips_.size(); ++i) {
    double dry = 1;
    double least = 1;
    double share_held = 0;
    for (const std::optional<Stack>& way : dips_[i]) {
      if (!way) continue;
      const Family& family = kinds_[way->kind.family];
      const auto power_of = [&](FamilyId id) {
        return Raise(row[node_of_.at(id)], way->kind.quantity);
      };
      // Unknown types aren't independent, so each is taken at its best. That it is the want already
      // is left to a union bound.
      const bool is_coupled = inventory_[i].type != nullptr && !family.members.empty();
      double power = family.members.empty() ? power_of(way->kind.family) : is_coupled ? 1 : 0;
      double held = 0;
      for (const Family::Member& member : family.members) {
        if (!is_coupled) {
          power += member.share * power_of(family.AtBest(member));
        } else if (row[node_of_.at(family.AtBest(member))] <= z) {
          held += member.share;
        } else {
          power = std::min(power, power_of(family.AtBest(member)));
        }
      }
      if (&way == dips_[i].data()) dry = power;
      least = std::min(least, power);
      share_held = std::max(share_held, held);
    }
    product *= dry;
    may_be_held += share_held;
    if (least < dry) by_holy_water.push_back(least / dry);
  }
  std::ranges::sort(by_holy_water);
  by_holy_water.resize(std::min<size_t>(by_holy_water.size(), question_.holy_water));
  for (const double factor : by_holy_water) product *= factor;
  return product * std::max(0.0, 1 - may_be_held);
}

// min(n, cap) is at most cap (1 - z^n) / (1 - z^cap), and the mean of z^n is a product over units.
Relaxation::ByCharges Relaxation::MostCounted(int32_t cap, absl::FunctionRef<bool(Claim)> counts) {
  ByCharges most(question_.charges.most() + 1, cap);
  if (cap > kLargestBoundedCap || question_.potions > kMostDipsForEach) return most;
  const auto lower = [](std::span<const Edge> edges, int size, std::span<const double> from,
                        double& least) {
    double power = 0;
    for (const Edge& edge : edges) power += edge.probability * Raise(from[edge.to], edge.units);
    if (power * kMargin < Raise(least, size)) least = Root(power, size);
  };
  for (const double base : kBases) {
    const double z = cap == 1 ? 0 : base;
    std::vector<double> kept;
    kept.reserve(nodes_.size());
    for (const Node& node : nodes_) kept.push_back(counts(kinds_[node.family].claim) ? z : 1);
    const Table powers = Induct(kept, question_.charges.most(), question_.potions, lower);
    for (size_t charges = 0; charges < most.size(); ++charges) {
      const double power = LeastPowerOfAll(z, powers[charges]);
      most[charges] = std::min(most[charges], cap * (1 - power) / (1 - Raise(z, cap)));
    }
    if (cap == 1) break;
  }
  return most;
}

std::vector<double> Relaxation::UpperBounds() {
  const std::vector<Want>& wants = question_.objective.wants;
  const std::optional<int> fixes = question_.objective.restore_ability;
  ByCharges fixed(question_.charges.most() + 1);
  if (fixes > 0) {
    fixed = MostCounted(fixes.value_or(0),
                        [](Claim claim) { return claim.NeedsFixing() && claim.want != kUnwanted; });
  }
  std::vector<ByCharges> counted(wants.size());
  std::vector<double> prices_of_fixing = {0};
  for (size_t i = 0; i < wants.size(); ++i) {
    const auto counts = [&, want = static_cast<int>(i)](Claim claim) {
      return claim.fallback == want || (claim.want == want && fixes != 0);
    };
    if (wants[i].cap != kNoCap) counted[i] = MostCounted(wants[i].cap, counts);
    if (fixes > 0 && std::ranges::count(prices_of_fixing, wants[i].value) == 0)
      prices_of_fixing.push_back(wants[i].value);
  }
  ByCharges bounds;
  // Every choice gives bounds, so the least for each number of charges is kept.
  const auto bound_at = [&](const Multipliers& multipliers) {
    ByCharges sums = SumAt(multipliers);
    if (bounds.empty()) bounds.assign(sums.size(), kNoFixing);
    double mean = 0;
    for (size_t charges = 0; charges < sums.size(); ++charges) {
      sums[charges] += multipliers.of_fixing * fixed[charges];
      for (size_t i = 0; i < wants.size(); ++i)
        sums[charges] += counted[i].empty() ? 0 : multipliers.capped[i] * counted[i][charges];
      bounds[charges] = std::min(bounds[charges], sums[charges]);
      mean += question_.charges.chances()[charges] * sums[charges];
    }
    return mean;
  };
  for (const double of_fixing : prices_of_fixing) {
    Multipliers best{std::vector<double>(wants.size()), of_fixing};
    double lowest = bound_at(best);
    for (size_t i = 0; i < wants.size(); ++i) {
      for (const double part : {wants[i].value, wants[i].value - of_fixing}) {
        if (counted[i].empty() || part <= 0 || part == best.capped[i]) continue;
        Multipliers tried = best;
        tried.capped[i] = part;
        const double bound = bound_at(tried);
        if (bound < lowest) std::tie(best, lowest) = std::pair(tried, bound);
        if (of_fixing == 0) break;
      }
    }
  }
  return bounds;
}

std::vector<bool> Relaxation::CanBecome(size_t want) {
  std::vector<double> prices(question_.objective.wants.size());
  prices[want] = 1;
  const Table values = ValuesAt(prices, question_.objective.restore_ability == 0 ? kNoFixing : 0,
                                std::max(question_.charges.most() + question_.potions, 1), 0);
  std::vector<bool> can;
  can.reserve(dips_.size());
  for (const Dips& ways : dips_) {
    can.push_back(std::ranges::any_of(ways, [&](const std::optional<Stack>& way) {
      return way && ValueOf(way->kind, values.back()) > ValueOf(way->kind, values[0]) * (1 + 1e-9);
    }));
  }
  return can;
}

}  // namespace polyrules::plan
