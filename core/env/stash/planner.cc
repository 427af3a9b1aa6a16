#include "core/env/stash/planner.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "core/analysis/plan/inventory.h"
#include "core/env/stash/layout.h"
#include "core/env/stash/moves.h"
#include "core/env/stash/sights.h"
#include "core/rules/item/golem.h"

namespace polyrules::env::stash {
namespace {

// These were chosen by trial. Of the zaps that a stack could have, the share that it is expected
// to.
constexpr double kShareOfZaps = 0.25;
// A later zap costs this share of the risk in a big pile: for a stack that can have a square to
// itself, and for one that is too large to be safe there.
constexpr double kRiskOfSmall = 0.1;
constexpr double kRiskOfLarge = 0.8;
// Off a price, so that a supply is used where it gains just about that much.
constexpr double kSlack = 0.2;
// A split or an early dip must gain this much, since it closes options that the prospects ignore.
constexpr double kLeastGain = 0.5;

// A want is worth less to one stack if others are likely to supply it anyway.
std::array<double, kMostWants> WantedValues(const State& state) {
  const Tables& tables = *state.tables;
  const Range charges = state.supplies.charges;
  const int zaps = (charges.low + charges.high + 1) / 2;
  std::array<double, kMostWants> values{};
  for (size_t i = 0; i < state.want_count; ++i) {
    const Want& want = state.wants[i];
    const double chance = tables[want.type].weights[kFromMagical] / kWholeClass;
    int stacks = 0;
    int units = 0;
    for (const Stack stack : state.slots()) {
      if (stack.units() == 0 || tables[stack.type()].object_class != tables[want.type].object_class)
        continue;
      ++stacks;
      units += stack.units();
    }
    const double share = stacks == 0 ? 0 : std::min(1.0, 1.0 * units / stacks / want.count);
    const int draws = std::max(stacks - 1, 0) * (state.Knows(want.type) ? zaps : 1);
    values[i] = want.value * Raise(1 - kShareOfZaps * share * chance, draws);
  }
  return values;
}

class Planner {
 public:
  explicit Planner(const State& state) : state_(state), wanted_(WantedValues(state)) {
    std::array<int, kMostWants> held{};
    std::map<ObjectClass, Sights> sights;
    for (size_t slot = 0; slot < state.slot_count; ++slot) {
      const Stack stack = state.stacks[slot];
      if (stack.units() == 0) continue;
      const int before = std::accumulate(held.begin(), held.end(), 0);
      if (!state.IsUnknown(slot) && !state.IsHazy(slot)) state.Claim(stack, held);
      const int claimed = std::accumulate(held.begin(), held.end(), 0) - before;
      Sights& own = sights.try_emplace(ClassOf(slot), state, ClassOf(slot), wanted_).first->second;
      // If it is split, the part that stays has the first claim.
      const int staying = stack.units() - stack.units() / 2;
      entries_.push_back(
          {slot, own.Add(slot, claimed), own.Add(slot, std::max(claimed - staying, 0))});
    }
    for (Entry& entry : entries_) {
      const Buc buc = state.stacks[entry.slot].buc();
      entry.group = &GroupFor(entry.slot, buc, sights.at(ClassOf(entry.slot)));
      if (state.supplies.holy_water > 0 && state.supplies.charges.high > 0)
        entry.blessed =
            &GroupFor(entry.slot, plan::AfterHolyWater(buc, 1), sights.at(ClassOf(entry.slot)));
    }
  }

  void Choose(std::span<uint8_t> move) {
    const Supplies& supplies = state_.supplies;
    FindPrice(prices_.fix, supplies.fixes);
    FindPrice(prices_.potion, supplies.potions);
    FindPrice(prices_.identification, supplies.identifications);
    for (auto& [key, group] : groups_) group.Solve(prices_);
    if (UseSupplies(move)) return;
    if (supplies.charges.high > 0 && LayOut(move)) return;
    Finish(move);
  }

 private:
  struct Entry {
    size_t slot = 0;
    size_t sight = 0;
    size_t sight_of_half = 0;
    Prospects* group = nullptr;
    Prospects* blessed = nullptr;
  };

  ObjectClass ClassOf(size_t slot) const {
    return (*state_.tables)[state_.stacks[slot].type()].object_class;
  }
  int UnitsOf(const Entry& entry) const { return state_.stacks[entry.slot].units(); }
  Prospect ProspectOf(const Entry& entry) const {
    return entry.group->Of(entry.sight, UnitsOf(entry));
  }

  Prospects& GroupFor(size_t slot, Buc buc, const Sights& sights) {
    const std::pair key(ClassOf(slot), buc);
    if (const auto found = groups_.find(key); found != groups_.end()) return found->second;
    int most_units = 0;
    for (const Entry& entry : entries_)
      most_units = std::max(most_units, ClassOf(entry.slot) == key.first ? UnitsOf(entry) : 0);
    // Any type of the class fares alike, and the slot's own may be hidden.
    const Stack sample =
        state_.tables->stacks().Pack(state_.tables->TypesOf(key.first).front(), buc, most_units);
    const double loss =
        1.0 * (state_.stake + state_.appraisal.total) * state_.DangerOf(slot) / kSureDeath;
    Worths zap_prices{};
    for (int units = 1; units <= most_units; ++units) {
      zap_prices[units] =
          (units > kFewestUnitsForGolem ? kRiskOfLarge * (units - 2) / (units - 1) : kRiskOfSmall) *
          loss * ChanceOfSeeding(state_, sample.WithUnits(units));
    }
    return groups_.try_emplace(key, state_, sample, sights.all(), zap_prices).first->second;
  }

  // The stacks' value at the present prices.
  double Total() {
    double total = 0;
    std::vector<const Prospects*> solved;
    for (const Entry& entry : entries_) {
      if (std::ranges::count(solved, entry.group) == 0) entry.group->Solve(prices_);
      solved.push_back(entry.group);
      total += ProspectOf(entry).best;
    }
    return total;
  }

  // The Lagrangian price, at which about as many would be used as there are. The dual is convex.
  void FindPrice(double& price, int supply) {
    constexpr double kDearest = 512;
    constexpr double kStep = 1.05;
    constexpr int kHalvings = 6;
    if (supply == 0) return;
    double low = 0.5;
    double high = kDearest;
    for (int i = 0; i < kHalvings; ++i) {
      const double middle = price = std::sqrt(low * high);
      const double at_middle = Total();
      price = middle * kStep;
      const double demand = (at_middle - Total()) / (price - middle);
      (demand > supply ? low : high) = middle;
    }
    price = std::sqrt(low * high);
  }

  // Makes the choice for the stack that gains most by it, if any gains.
  template <typename Gain>
  bool ChooseBest(Choice choice, std::span<uint8_t> move, Gain gain_of) const {
    double most = 1e-6;
    std::optional<size_t> best;
    for (const Entry& entry : entries_) {
      if ((ChoicesFor(state_, entry.slot) >> choice & 1) == 0) continue;
      if (const double gain = gain_of(entry); gain > most) {
        most = gain;
        best = entry.slot;
      }
    }
    if (best) move[*best] = choice;
    return best.has_value();
  }

  bool UseSupplies(std::span<uint8_t> move) const {
    const bool can_zap = state_.supplies.charges.high > 0;
    // Before the last zap, waiting has the same supply at the same price.
    const double share = can_zap ? 1 : 1 - kSlack;
    const auto by_identifying = [&](const Entry& entry) {
      const Prospect prospect = ProspectOf(entry);
      const double otherwise = std::max(
          prospect.waiting, state_.supplies.potions > 0 ? prospect.dipped - prices_.potion : 0);
      return prospect.identified - (1 - kSlack) * prices_.identification - otherwise;
    };
    const auto by_dipping = [&](const Entry& entry) {
      const Prospect prospect = ProspectOf(entry);
      return prospect.dipped - share * prices_.potion - prospect.waiting -
             (can_zap ? kLeastGain : 0);
    };
    const auto by_blessing = [&](const Entry& entry) {
      return entry.blessed->Of(entry.sight, UnitsOf(entry)).best - ProspectOf(entry).best;
    };
    const auto by_splitting = [&](const Entry& entry) {
      const int half = UnitsOf(entry) / 2;
      return entry.group->Of(entry.sight, UnitsOf(entry) - half).best +
             entry.group->Of(entry.sight_of_half, half).best - ProspectOf(entry).best - kLeastGain;
    };
    return ChooseBest(kIdentify, move, by_identifying) || ChooseBest(kDip, move, by_dipping) ||
           (can_zap && ChooseBest(kBless, move, by_blessing)) ||
           ChooseBest(kSplit, move, by_splitting);
  }

  bool LayOut(std::span<uint8_t> move) const {
    Stakes stakes{.death = static_cast<double>(state_.stake)};
    for (const Entry& entry : entries_) {
      const Prospect prospect = ProspectOf(entry);
      const bool may_change = state_.IsUnknown(entry.slot) ||
                              CanChange(state_.tables->ruleset()[state_.stacks[entry.slot].type()]);
      stakes.gains[entry.slot] = may_change ? prospect.zapped - prospect.kept : 0;
      stakes.worths[entry.slot] = prospect.zapped;
      stakes.death += prospect.best;
    }
    return ChooseLayout(state_, stakes, move) > 0;
  }

  // No zap pays, so what is left of the supplies is free, but for the fixes.
  void Finish(std::span<uint8_t> move) const {
    State last = state_;
    if (std::exchange(last.supplies.charges, {}).high > 0) return Planner(last).Choose(move);
    const auto by_dipping = [&](const Entry& entry) {
      const Prospect prospect = ProspectOf(entry);
      return prospect.dipped - prospect.best - 0.5 * prices_.potion;
    };
    const auto by_fixing = [&](const Entry& entry) {
      return static_cast<double>(WorthIfFixed(state_, entry.slot));
    };
    if (!ChooseBest(kDip, move, by_dipping)) ChooseBest(kFix, move, by_fixing);
  }

  const State& state_;
  const std::array<double, kMostWants> wanted_;
  std::vector<Entry> entries_;
  std::map<std::pair<ObjectClass, Buc>, Prospects> groups_;
  Prices prices_;
};

}  // namespace

void Plan(const State& state, std::span<uint8_t> move) { Planner(state).Choose(move); }

}  // namespace polyrules::env::stash
