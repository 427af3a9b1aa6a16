#ifndef POLYRULES_CORE_ANALYSIS_PLAN_LINE_H_
#define POLYRULES_CORE_ANALYSIS_PLAN_LINE_H_

#include <array>
#include <vector>

#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// The line of piles, as portions are added to it one by one.
class Line {
 public:
  // Lays a portion where it gains most, given the beam's reach and the golems that it would seed
  // or feed there. If it gains nowhere, it is left out. `gain` is that of a hit with no golem.
  void Offer(Portion portion, const Stack& stack, double gain, const Stakes& stakes);

  const Layout& layout() const { return layout_; }

 private:
  struct Square {
    // One shudder can't leave enough of a smaller pile for a golem.
    static double Loss(int64_t units, double at_stake);

    Stakes stakes;
    double at_stake = 0;  // What golems would be expected to eat, if each seed raised one.
    int64_t units = 0;
    std::vector<uint64_t> likenesses;
  };

  std::array<Square, kSquares> squares_;
  int used_ = 0;
  Layout layout_;
};

}  // namespace polyrules::plan

#endif  // POLYRULES_CORE_ANALYSIS_PLAN_LINE_H_
