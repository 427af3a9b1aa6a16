#include "core/analysis/plan/greedy.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/analysis/plan/layout_builder.h"
#include "core/rules/item/golem.h"

namespace polyrules::plan {
namespace {

constexpr double kLeastGain = 1e-15;
// About what one more unit in each zap's piles costs by golems, as a share of a unit's prospects.
constexpr double kCrowding = 0.004;
// An identification is saved for later, unless it gains this share of what the best zap of a
// portion does.
constexpr double kWorthAnIdentification = 0.1;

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

// What a stack is worth with all the supplies at its disposal.
double Prospects(StackValues& values, const Kinds& kinds, Kind kind, Supplies supplies) {
  const double zapped = values.Best(kind, supplies.charges);
  if (supplies.charges > 0 || !kinds[kind.family].is_fodder) return zapped;
  return std::max(zapped, values.Dipped(kind, 0));
}

}  // namespace

std::vector<GreedyPolicy::Candidate> GreedyPolicy::Candidates(Position& position, int charges) {
  const std::vector<Kind>& spare = position.spare();
  std::vector<std::pair<double, uint32_t>> by_cost;
  bool has_worth = false;
  for (uint32_t i = 0; i < spare.size(); ++i) {
    const Family& family = kinds_[spare[i].family];
    if (spare[i].quantity == 0 || !family.is_fodder) continue;
    const bool is_worth_something = family.has_one_claim && !family.claim.IsEmpty();
    const double cost = is_worth_something ? position.ValuesFor(spare[i].family).Kept(spare[i]) : 0;
    by_cost.emplace_back(cost / spare[i].quantity, i);
    has_worth |= cost > 0;
  }

  // Fodder with a worth of its own is staked only on the room that cheaper fodder leaves in a cap.
  struct CappedWant {
    size_t want;
    ByClass<StackValues*> yields{};
    double supply = 0;
  };
  std::vector<CappedWant> capped_wants;
  const Prices& prices = position.prices();
  if (has_worth && book_.tactics().weighs_caps) {
    std::ranges::sort(by_cost);
    for (size_t want = 0; want < prices.of_wants.size(); ++want) {
      const int32_t cap = prices.of_wants[want].second;
      if (cap > 0 && cap != kNoCap) capped_wants.push_back({want});
    }
  }

  std::vector<Candidate> candidates;
  for (const auto& [cost, index] : by_cost) {
    const Kind kind = spare[index];
    const ObjectClass object_class = kinds_[kind.family].object_class;
    StackValues* values = &position.ValuesFor(kind.family);
    if (cost > 0 && !capped_wants.empty()) {
      Prices lowered = prices;
      for (const CappedWant& capped : capped_wants) {
        auto& [value, cap] = lowered.of_wants[capped.want];
        if (book_.Concerns(capped.want, object_class)) value *= ChanceOfRoom(capped.supply, cap);
      }
      values = &book_.At(std::move(lowered), object_class);
    }
    for (const int32_t units : values->Split(kind, charges)) {
      const Kind part{kind.family, units};
      candidates.push_back({{index, units}, values->Gain(part, charges), values});
      for (CappedWant& capped : capped_wants) {
        if (!book_.Concerns(capped.want, object_class)) continue;
        StackValues*& yield = capped.yields[Index(object_class)];
        if (yield == nullptr)
          yield = &book_.At(CountingOnly(kinds_.objective(), capped.want), object_class);
        capped.supply += yield->Zapped(part, charges);
      }
    }
  }
  return candidates;
}

Layout GreedyPolicy::LayOut(std::span<const Stack> stacks, std::vector<Candidate> candidates,
                            int charges) {
  // A portion that could as well wait would only crowd the later zaps.
  double units = 0;
  for (const Candidate& candidate : candidates) units += candidate.portion.units;
  const double crowding = std::min(1.0, kCrowding * units) / charges;
  for (Candidate& candidate : candidates) {
    const Kind part{stacks[candidate.portion.stack].kind.family, candidate.portion.units};
    const double prospects = candidate.values->Zapped(part, charges) - candidate.values->Kept(part);
    // Waiting doesn't spare it its own golem either.
    const double own_loss = candidate.values->GolemRiskOf(part, charges).own_loss;
    const double least = crowding * prospects + (prospects > own_loss ? own_loss : 0);
    candidate.gain = std::max({candidate.gain, least, kLeastGain});
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::gain);

  LayoutBuilder builder;
  for (const Candidate& candidate : candidates) {
    const Stack& stack = stacks[candidate.portion.stack];
    const auto lay = [&](int32_t units_laid) {
      const GolemRisk& risk =
          candidate.values->GolemRiskOf({stack.kind.family, units_laid}, charges);
      return builder.Add({candidate.portion.stack, units_laid},
                         candidate.gain * units_laid / candidate.portion.units,
                         {risk, stack.material, book_.tactics().golem_prices});
    };
    if (lay(candidate.portion.units) || !kinds_.objective().splits_stacks) continue;
    // So few raise no golem by themselves.
    for (int32_t left = candidate.portion.units; left > 0 && candidate.portion.units > 1;) {
      const int32_t few = std::min(left, kFewestUnitsForGolem);
      left = lay(few) ? left - few : 0;
    }
  }
  return builder.layout();
}

double GreedyPolicy::GainOfLastDip(Position& position, const std::vector<Candidate>& candidates,
                                   Supplies supplies) {
  Prices prices = position.prices();
  prices.ends_with_dip = true;
  ByClass<StackValues*> with_dip{};
  // It can't gain more than on the best portion today, nor than if each had a share of the potions.
  double on_best = 0;
  double on_all = 0;
  for (const Candidate& candidate : candidates) {
    const Kind part{position.spare()[candidate.portion.stack].family, candidate.portion.units};
    const ObjectClass object_class = kinds_[part.family].object_class;
    StackValues& values = position.ValuesFor(part.family);
    StackValues*& dipping = with_dip[Index(object_class)];
    if (dipping == nullptr) dipping = &book_.At(prices, object_class);
    on_best = std::max(on_best, dipping->Best(part, 0) - values.Kept(part));
    on_all += dipping->Zapped(part, supplies.charges) - values.Zapped(part, supplies.charges);
  }
  return std::min(on_best, on_all / supplies.potions);
}

Move GreedyPolicy::Choose(std::span<const Stack> stacks, Supplies supplies) {
  if (supplies.charges == 0 && supplies.potions == 0) return {};
  const int charges = supplies.charges = std::min(supplies.charges, book_.tactics().horizon);
  Position position(book_, stacks, charges);
  std::vector<Candidate> candidates;
  if (charges > 0) candidates = Candidates(position, charges);
  Move move;
  double gain = 0;
  for (uint32_t i = 0; i < stacks.size() && supplies.potions > 0; ++i) {
    const Kind spare = position.spare()[i];
    if (spare.quantity == 0 || !kinds_[spare.family].is_fodder) continue;
    const Kind part{spare.family, std::min(spare.quantity, kLargestPortion)};
    StackValues& values = position.ValuesFor(part.family);
    const double undipped = values.Best(part, charges);
    const double own = values.Dipped(part, charges) - undipped;
    if (own <= std::max(gain * kMargin, undipped * 1e-9)) continue;
    gain = own;
    move.dip = {i, part.quantity};
  }
  if (move.dip && gain >= GainOfLastDip(position, candidates, supplies)) return move;
  if (!candidates.empty()) move.layout = LayOut(stacks, std::move(candidates), charges);
  if (!move.layout.empty()) move.dip.reset();
  return move;
}

std::vector<uint32_t> GreedyPolicy::WorthIdentifying(std::span<const Stack> stacks,
                                                     Supplies supplies) {
  const auto is_in_doubt = [&](const Stack& stack) {
    const Family& family = kinds_[stack.kind.family];
    return stack.look != 0 && (family.is_fodder ? !family.has_one_claim : family.may_be_fodder);
  };
  if (supplies.identifications == 0 || (supplies.charges == 0 && supplies.potions == 0) ||
      std::ranges::none_of(stacks, is_in_doubt))
    return {};
  supplies.charges = std::min(supplies.charges, book_.tactics().horizon);
  Position position(book_, stacks, supplies.charges);
  // By look: the value of knowing it before the next move, and its first stack.
  std::map<std::pair<uint32_t, uint32_t>, std::pair<double, uint32_t>> looks;
  double best_zap = 0;
  for (uint32_t i = 0; i < stacks.size(); ++i) {
    const Kind kind{position.spare()[i].family,
                    std::min(position.spare()[i].quantity, kLargestPortion)};
    const Family& family = kinds_[kind.family];
    if (kind.quantity == 0 || (!family.is_fodder && !family.may_be_fodder)) continue;
    StackValues& values = position.ValuesFor(kind.family);
    const Kind unit{kind.family, 1};
    best_zap = std::max(best_zap, Prospects(values, kinds_, unit, supplies) - values.Kept(unit));
    if (!is_in_doubt(stacks[i])) continue;
    double gain = -Prospects(values, kinds_, kind, supplies) * (1 + 1e-9);
    for (const Family::Member& member : family.members) {
      const Kind known{family.AtBest(member), kind.quantity};
      gain += member.share * Prospects(values, kinds_, known, supplies);
    }
    const uint32_t look = stacks[i].look;
    looks.try_emplace({look, look == Stack::kOwnLook ? i : 0}, 0, i).first->second.first += gain;
  }
  const bool is_scarce = supplies.identifications != kAllIdentified && supplies.charges > 1;
  std::vector<std::pair<double, uint32_t>> ranked;
  for (const auto& [look, worth] : looks) {
    if (worth.first > (is_scarce ? kWorthAnIdentification * best_zap : 0))
      ranked.emplace_back(-worth.first, worth.second);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min<size_t>(ranked.size(), supplies.identifications));
  std::vector<uint32_t> best;
  best.reserve(ranked.size());
  for (const auto& [loss, stack] : ranked) best.push_back(stack);
  return best;
}

}  // namespace polyrules::plan
