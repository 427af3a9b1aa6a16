#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/plan/pile_outcomes.h"

namespace polyrules::plan {

struct Expectation {
  double value = 0;
  double golem_cost = 0;

  double net() const { return value - golem_cost; }
  void Add(double chance, const Expectation& other) {
    value += chance * other.value;
    golem_cost += chance * other.golem_cost;
  }
};

// The best policy for a small inventory: every move, at every turn, over every outcome. It takes
// the player to see all that a move makes, and doesn't count on results that are alike to merge.
class Expectimax {
 public:
  struct Choice {
    Move move;
    Expectation expected;
  };

  Expectimax(Kinds& kinds, const GolemPrices& prices, int64_t steps, const Interrupt& interrupt)
      : kinds_(kinds), enumerator_({}, steps, interrupt), outcomes_(kinds, prices, enumerator_) {}

  // Nothing if the inventory is too large, or the budget is spent. A stack that isn't fully known
  // must be one unit, with one claim whatever it is.
  std::optional<Choice> Choose(std::span<const Stack> stacks, Supplies supplies);
  // Of zapping this layout, and going on at best. Also nothing if it lays what is no fodder.
  std::optional<Expectation> Evaluate(std::span<const Stack> stacks, Layout layout,
                                      Supplies supplies);

 private:
  using State = std::tuple<Stacks, int, int>;  // With the charges and the potions.

  struct Tables {
    absl::flat_hash_map<State, Expectation> values;
    absl::flat_hash_map<State, Choice> choices;
  };

  // One layout, while the beam goes down it.
  struct LaidPiles {
    std::array<Stacks, kSquares> piles;
    Supplies after;
    StateDetail detail{};
  };

  // Takes note of what is held, and returns the indexes of the fodder in the order of the search.
  std::optional<std::vector<uint32_t>> Prepare(std::span<const Stack> stacks);
  Expectation Value(Stacks stacks, Supplies supplies);
  // The fodder comes first.
  Choice Best(const Stacks& stacks, Supplies supplies);
  Expectation ExpectDip(const Stacks& stacks, Portion dip, Supplies supplies);
  Expectation ExpectZap(const Stacks& stacks, const Layout& layout, Supplies supplies);
  // From one square on, given that the beam's range is at least `least_range`.
  Expectation ExpectFrom(const LaidPiles& laid, int square, int least_range, int lost,
                         Stacks& after);
  std::span<const Stack> FodderOf(const Stacks& stacks) const;
  double ValueIfStopped(const Stacks& stacks) const;

  Kinds& kinds_;
  BudgetedEnumerator enumerator_;
  PileOutcomes outcomes_;
  std::vector<Holding> held_;
  std::map<std::vector<Holding>, Tables> tables_by_held_;
  Tables* tables_ = &tables_by_held_[{}];
};

}  // namespace polyrules::plan
