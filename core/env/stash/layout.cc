#include "core/env/stash/layout.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/env/piling/line_zap.h"
#include "core/rules/item/beam.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/stack.h"

namespace polyrules::env::stash {
namespace {

// That the beam gets to each pile of a line with no gaps, if it affects them all.
std::array<double, kSquares> ChancesOfReach() {
  std::array<double, kSquares> chances{};
  for (int range = kBeamRange.low; range <= kBeamRange.high; ++range) {
    for (int i = 0; i < ReachOf(range, (1 << kSquares) - 1); ++i)
      chances[i] += 1.0 / (kBeamRange.high - kBeamRange.low + 1);
  }
  return chances;
}

// A pile is a bit for each of its slots. The first is what is kept.
using Piles = std::array<uint32_t, kSquares + 1>;

class Layouts {
 public:
  Layouts(const State& state, const Stakes& stakes) : state_(state), stakes_(stakes) {
    for (size_t slot = 0; slot < state.slot_count; ++slot)
      seeding_[slot] = ChanceOfSeeding(state, state.stacks[slot]);
  }

  // If the beam gets to it.
  double GainOf(uint32_t pile) const {
    int units = 0;
    double gain = 0;
    for (uint32_t rest = pile; rest != 0; rest &= rest - 1) {
      units += state_.stacks[std::countr_zero(rest)].units();
      gain += stakes_.gains[std::countr_zero(rest)];
    }
    for (uint32_t rest = pile; units > kFewestUnitsForGolem && rest != 0; rest &= rest - 1) {
      const size_t slot = std::countr_zero(rest);
      const int most_lost = MostUnitsLost(state_.stacks[slot].units());
      const double rises =
          std::min(units - kFewestUnitsForGolem, most_lost) / static_cast<double>(most_lost);
      gain -= seeding_[slot] * rises *
              (stakes_.death * state_.DangerOf(slot) / kSureDeath + Eaten(pile, slot));
    }
    return gain;
  }

  // The best piles go nearest.
  double ValueOf(std::array<double, kSquares + 1> gains) const {
    std::sort(gains.begin() + 1, gains.end(), std::greater());
    return std::inner_product(reach_.begin(), reach_.end(), gains.begin() + 1, 0.0);
  }

 private:
  // Stacks of one class are mostly of one material.
  double Eaten(uint32_t pile, size_t seed) const {
    const auto class_of = [&](size_t slot) {
      return (*state_.tables)[state_.stacks[slot].type()].object_class;
    };
    double worth = 0;
    for (; pile != 0; pile &= pile - 1) {
      const size_t slot = std::countr_zero(pile);
      if (class_of(slot) == class_of(seed))
        worth += stakes_.worths[slot] * (slot == seed ? 0.5 : 1);
    }
    return worth;
  }

  const State& state_;
  const Stakes& stakes_;
  std::array<double, kMostSlots> seeding_{};
  std::array<double, kSquares> reach_ = ChancesOfReach();
};

class LocalSearch {
 public:
  LocalSearch(const Layouts& layouts, const Piles& start) : layouts_(layouts), piles_(start) {
    for (size_t i = 1; i < piles_.size(); ++i) gains_[i] = layouts.GainOf(piles_[i]);
    value_ = layouts.ValueOf(gains_);
  }

  void Run() {
    for (bool improved = true; improved;) {
      improved = false;
      for (size_t from = 0; from < piles_.size(); ++from) {
        for (size_t to = 0; to < piles_.size(); ++to) improved |= from != to && Improve(from, to);
      }
    }
  }

  double value() const { return value_; }

  void Write(std::span<uint8_t> squares) const {
    std::array<size_t, kSquares> order;
    std::iota(order.begin(), order.end(), 1);
    std::ranges::stable_sort(order, std::greater(), [&](size_t pile) { return gains_[pile]; });
    for (size_t i = 0; i < order.size() && gains_[order[i]] > 0; ++i) {
      for (uint32_t rest = piles_[order[i]]; rest != 0; rest &= rest - 1)
        squares[std::countr_zero(rest)] = static_cast<uint8_t>(i + 1);
    }
  }

 private:
  // Moves one stack, swaps two, or merges the piles.
  bool Improve(size_t from, size_t to) {
    for (uint32_t rest = piles_[from]; rest != 0; rest &= rest - 1) {
      const uint32_t one = rest & -rest;
      if (Try(from, to, one)) return true;
      for (uint32_t others = from < to ? piles_[to] : 0; others != 0; others &= others - 1) {
        if (Try(from, to, one | (others & -others))) return true;
      }
    }
    return piles_[from] != 0 && Try(from, to, piles_[from]);
  }

  bool Try(size_t from, size_t to, uint32_t crossing) {
    constexpr double kWorthwhile = 1e-6;
    auto gains = gains_;
    for (const size_t pile : {from, to})
      gains[pile] = pile == 0 ? 0 : layouts_.GainOf(piles_[pile] ^ crossing);
    const double value = layouts_.ValueOf(gains);
    if (value < value_ + kWorthwhile) return false;
    piles_[from] ^= crossing;
    piles_[to] ^= crossing;
    gains_ = gains;
    value_ = value;
    return true;
  }

  const Layouts& layouts_;
  Piles piles_;
  std::array<double, kSquares + 1> gains_{};
  double value_ = 0;
};

}  // namespace

double ChanceOfSeeding(const State& state, Stack stack) {
  return state.tables->FateOf(stack).shudders * ChanceOfAny(SeedingOdds(state.luck), stack.units());
}

double ChooseLayout(const State& state, const Stakes& stakes, std::span<uint8_t> squares) {
  uint32_t gaining = 0;
  for (size_t slot = 0; slot < state.slot_count; ++slot)
    gaining |= stakes.gains[slot] > 0 ? 1U << slot : 0;
  const Layouts layouts(state, stakes);
  LocalSearch from_nothing(layouts, {gaining});
  LocalSearch from_one_pile(layouts, {0, gaining});
  from_nothing.Run();
  from_one_pile.Run();
  const LocalSearch& best =
      from_one_pile.value() > from_nothing.value() ? from_one_pile : from_nothing;
  best.Write(squares);
  return best.value();
}

}  // namespace polyrules::env::stash
