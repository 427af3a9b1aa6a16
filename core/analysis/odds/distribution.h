#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/chance/enumerator.h"
#include "core/rules/play.h"

namespace polyrules {

// The probability of each value of a tally, or its expected count if the tally is per stack.
using Expectations = std::map<int64_t, double>;

// An enumerator that can be interrupted, and whose budget also pays for the work around it.
class BudgetedEnumerator {
 public:
  BudgetedEnumerator(Details details, int64_t steps, const Interrupt& interrupt)
      : enumerator_(details, steps), interrupt_(interrupt) {}

  // Each of these returns false once the budget is spent, or the work is interrupted.
  bool Run(int64_t steps_per_replay, absl::FunctionRef<void(Dice&)> rule,
           absl::FunctionRef<void(double)> visit);
  bool Probe(int count, int64_t steps_per_replay, absl::FunctionRef<void(Dice&)> rule,
             absl::FunctionRef<void(double)> visit);
  bool Charge(int64_t steps);

  // Gives up, and returns false, unless the budget has this many steps left.
  bool Foresee(double steps);

  // True now and then, and ever more seldom: when looking ahead would cost little beside the work
  // so far.
  bool ShouldLookAhead();

  void Want(Details wanted) { enumerator_.Want(wanted); }
  bool is_spent() const { return enumerator_.is_spent(); }
  int64_t steps_taken() const { return enumerator_.steps_taken(); }
  int64_t budget_left() const { return enumerator_.budget_left(); }

 private:
  Enumerator enumerator_;
  const Interrupt& interrupt_;
  int64_t since_asked_ = 0;
  int64_t look_ahead_at_ = 50'000;
};

// A dense probability mass function, of something that adds up over stacks. It may sum to under 1.
class Pmf {
 public:
  // How two partial results make one. Empty means by adding.
  using Combine = std::function<int64_t(int64_t, int64_t)>;

  static Pmf Certain(int64_t value);

  // Adds `weight` times the distribution of `other` combined with `value`. Returns false if the
  // budget doesn't cover it.
  bool Add(const Pmf& other, int64_t value, double weight, const Combine& combine,
           BudgetedEnumerator& enumerator);

  double Mass() const;
  // What Add charges for this as `other`.
  int64_t StepsToAdd(const Combine& combine) const;

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (size_t i = 0; i < probabilities_.size(); ++i) {
      if (probabilities_[i] > 0) visit(first_ + static_cast<int64_t>(i), probabilities_[i]);
    }
  }

 private:
  bool Cover(int64_t first, int64_t last, BudgetedEnumerator& enumerator);

  int64_t first_ = 0;
  std::vector<double> probabilities_;
};

}  // namespace polyrules
