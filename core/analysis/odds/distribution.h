#ifndef POLYRULES_CORE_ANALYSIS_ODDS_DISTRIBUTION_H_
#define POLYRULES_CORE_ANALYSIS_ODDS_DISTRIBUTION_H_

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

// One attempt at exact odds: the enumerator, whose budget all the other work is charged to.
class Effort {
 public:
  Effort(Details details, int64_t steps, const Interrupt& interrupt)
      : enumerator_(details, steps), interrupt_(interrupt) {}

  // Each of these returns false once the attempt must be given up.
  bool Run(int64_t steps_per_replay, absl::FunctionRef<void(Dice&)> rule,
           absl::FunctionRef<void(double)> visit);
  bool Charge(int64_t steps);

  Enumerator& enumerator() { return enumerator_; }

 private:
  Enumerator enumerator_;
  const Interrupt& interrupt_;
  int64_t since_asked_ = 0;
};

// The distribution of something that adds up over stacks, held densely. Its mass may be below 1.
class Spread {
 public:
  // How two partial results make one. Empty means by adding.
  using Combine = std::function<int64_t(int64_t, int64_t)>;

  static Spread Certain(int64_t value);

  // Adds `weight` times the distribution of `other` combined with `value`. Returns false if the
  // budget doesn't cover it.
  bool Add(const Spread& other, int64_t value, double weight, const Combine& combine,
           Effort& effort);

  double Mass() const;

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (size_t i = 0; i < probabilities_.size(); ++i) {
      if (probabilities_[i] > 0) visit(first_ + static_cast<int64_t>(i), probabilities_[i]);
    }
  }

 private:
  bool Cover(int64_t first, int64_t last, Effort& effort);

  int64_t first_ = 0;
  std::vector<double> probabilities_;
};

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_ODDS_DISTRIBUTION_H_
