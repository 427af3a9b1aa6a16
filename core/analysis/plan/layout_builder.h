#pragma once

#include <array>
#include <vector>

#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// What golems put at stake on one square, as portions are added to it.
class PileRisk {
 public:
  // A portion's risk, with its own material filled in and its fights priced.
  struct Stake {
    Stake(const GolemRisk& of_kind, Material material, const GolemPrices& prices);

    GolemRisk risk;
  };

  double loss() const { return LossOf(units_, at_stake_); }
  // What the portion would add to the loss.
  double AddedLoss(const Stake& stake, int32_t units) const;
  void Add(const Stake& stake, int32_t units);

 private:
  // One shudder can't leave enough of a smaller pile for a golem.
  static double LossOf(int64_t units, double at_stake);
  double AtStakeWith(const Stake& stake) const;

  GolemRisk risk_;
  double at_stake_ = 0;  // What golems would be expected to cost, if each seed raised one.
  int64_t units_ = 0;
};

// The line of piles, as portions are added to it one by one.
class LayoutBuilder {
 public:
  // Lays a portion where it gains most, given the beam's reach and the golems that it would seed
  // or feed there. `gain` is that of a hit with no golem. False if it gains nowhere.
  bool Add(Portion portion, double gain, const PileRisk::Stake& stake);

  const Layout& layout() const { return layout_; }

 private:
  std::array<PileRisk, kSquares> squares_;
  int used_ = 0;
  Layout layout_;
};

}  // namespace polyrules::plan
