#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/plan/pile_outcomes.h"

namespace polyrules::plan {

// The best policy for a small inventory: every layout, at every zap, over every outcome.
class Expectimax {
 public:
  struct Choice {
    Layout layout;
    double value = 0;
  };

  Expectimax(Kinds& kinds, int64_t steps, const Interrupt& interrupt)
      : kinds_(kinds), enumerator_({}, steps, interrupt), outcomes_(kinds, enumerator_) {}

  // Nothing if the inventory is too large, or the budget is spent. A stack that isn't fully known
  // must be one unit, with one claim whatever it is.
  std::optional<Choice> Choose(std::span<const Stack> stacks, int charges);

  // Whether some value counts on laying together stacks that may by then have become identical.
  // Choices stay buildable, but values can be too high by a hair.
  bool assumed_no_merges() const { return assumed_no_merges_; }

 private:
  // One layout, while the beam goes down it.
  struct LaidPiles {
    std::array<Stacks, kSquares> piles;
    int charges_after = 0;
    StateDetail detail{};
  };

  double Value(Stacks stacks, int charges);
  Choice Best(const Stacks& stacks, int charges, bool keys_known);
  double Expect(const Stacks& stacks, const Layout& layout, int charges);
  // From one square on, given that the beam's range is at least `least_range`.
  double ExpectFrom(const LaidPiles& laid, int square, int least_range, int lost, Stacks& after);
  bool MightMerge(const Stacks& stacks, const Layout& layout) const;
  double ValueIfStopped(const Stacks& stacks) const;

  Kinds& kinds_;
  BudgetedEnumerator enumerator_;
  PileOutcomes outcomes_;
  std::vector<Holding> held_;
  absl::flat_hash_map<std::pair<Stacks, int>, double> values_;
  absl::flat_hash_map<std::pair<Stacks, int>, Choice> choices_;
  bool assumed_no_merges_ = false;
};

}  // namespace polyrules::plan
