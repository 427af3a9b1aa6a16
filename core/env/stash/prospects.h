#pragma once

// What each stack is worth if it is played well on its own, by dynamic programming over the zaps
// that may be left. All that the stacks share is charged for at a price.

#include <array>
#include <cstddef>
#include <vector>

#include "core/env/stash/state.h"

namespace polyrules::env::stash {

struct Prices {
  double identification = 0;
  double potion = 0;
  double fix = 0;
};

// By units.
using Worths = std::array<double, kMostUnits + 1>;

// Something that a stack may be, as the player would see it.
struct Sight {
  Worths worths{};
  double magical = 0;  // The chance.
  bool is_hazy = false;
  bool stacks = true;
  std::array<double, 2> chances{};  // That a plain item changes into it, and a magical one.
  // If it is unidentified, the chance of each earlier sight that identifying it could show.
  std::vector<std::pair<size_t, double>> candidates;
};

// One stack's value, after each thing that could be done to it now. Their prices aren't taken off.
struct Prospect {
  double best = 0;  // At the prices.
  double kept = 0;  // Out of this zap.
  double zapped = 0;
  double waiting = 0;  // If no supplies are used on it before the next zap.
  double identified = 0;
  double dipped = 0;
};

// The stacks of one class and blessing.
class Prospects {
 public:
  // `sample` has the most units that will be asked about. `zap_prices` is what laying a stack of
  // each size will cost in later zaps.
  Prospects(const State& state, Stack sample, std::vector<Sight> sights, const Worths& zap_prices);

  void Solve(const Prices& prices);
  Prospect Of(size_t sight, int units) const;

 private:
  using Layer = std::vector<Worths>;  // By sight.

  double Zapped(const Sight& sight, const Worths& later, int units) const;
  double Changed(const Sight& sight, const std::array<Worths, 2>& changes, int units) const;
  double Identified(const Sight& sight, const Layer& values, int units) const;
  void Average(const Layer& values, std::array<Worths, 2>& changes) const;
  void AddSupplies(const Prices& prices);

  const State& state_;
  int most_units_;
  std::array<Tables::Fate, kMostUnits + 1> fates_{};
  std::vector<Sight> sights_;
  Worths zap_prices_;
  double empty_ = 0;  // The chance that the wand is, now.
  // With the zaps that there are now, with one fewer, and with none.
  Layer now_, later_, last_, waiting_;
  std::array<Worths, 2> changes_now_{}, changes_later_{};
};

}  // namespace polyrules::env::stash
