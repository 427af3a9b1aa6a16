#pragma once

#include <array>
#include <vector>

#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// The line of piles, as portions are added to it one by one.
class LayoutBuilder {
 public:
  // Lays a portion where it gains most, given the beam's reach and the golems that it would seed
  // or feed there. If it gains nowhere, it is left out. `gain` is that of a hit with no golem.
  void Add(Portion portion, const Stack& stack, double gain, const GolemRisk& risk);

  const Layout& layout() const { return layout_; }

 private:
  struct Square {
    // One shudder can't leave enough of a smaller pile for a golem.
    static double Loss(int64_t units, double at_stake);

    GolemRisk risk;
    double at_stake = 0;  // What golems would be expected to eat, if each seed raised one.
    int64_t units = 0;
    std::vector<uint64_t> merge_keys;
  };

  std::array<Square, kSquares> squares_;
  int used_ = 0;
  Layout layout_;
};

}  // namespace polyrules::plan
