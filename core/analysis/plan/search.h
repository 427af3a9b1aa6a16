#ifndef POLYRULES_CORE_ANALYSIS_PLAN_SEARCH_H_
#define POLYRULES_CORE_ANALYSIS_PLAN_SEARCH_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/plan/pile_falls.h"

namespace polyrules::plan {

// The best policy for a small inventory: every layout, at every zap, over every outcome.
class Search {
 public:
  struct Choice {
    Layout layout;
    double value = 0;
  };

  Search(Kinds& kinds, int64_t steps, const Interrupt& interrupt)
      : kinds_(kinds), effort_({}, steps, interrupt), falls_(kinds, effort_) {}

  // Nothing if the inventory is too large, or the budget is spent. A stack that isn't fully known
  // must be one unit, with one claim whatever it is.
  std::optional<Choice> Choose(std::span<const Stack> stacks, int charges);

  // Whether some value counts on laying together stacks that may by then have become identical.
  // Choices stay buildable, but values can be too high by a hair.
  bool presumed_unlike() const { return presumed_unlike_; }

 private:
  // One layout, while the beam goes down it.
  struct Beam {
    std::array<Stacks, kSquares> piles;
    int charges_after = 0;
    Keeping keeping{};
  };

  double Value(Stacks stacks, int charges);
  Choice Best(const Stacks& stacks, int charges, bool likeness_known);
  double Expect(const Stacks& stacks, const Layout& layout, int charges);
  // From one square on, given that the beam's range is at least `least_range`.
  double Follow(const Beam& beam, int square, int least_range, int lost, Stacks& after);
  bool MightMerge(const Stacks& stacks, const Layout& layout) const;
  double ValueIfStopped(const Stacks& stacks) const;

  Kinds& kinds_;
  Effort effort_;
  PileFalls falls_;
  std::vector<Holding> held_;
  absl::flat_hash_map<std::pair<Stacks, int>, double> values_;
  absl::flat_hash_map<std::pair<Stacks, int>, Choice> choices_;
  bool presumed_unlike_ = false;
};

}  // namespace polyrules::plan

#endif  // POLYRULES_CORE_ANALYSIS_PLAN_SEARCH_H_
