#include "core/analysis/odds/distribution.h"

#include <algorithm>
#include <numeric>

namespace polyrules {

bool BudgetedEnumerator::Run(int64_t steps_per_replay, absl::FunctionRef<void(Dice&)> rule,
                             absl::FunctionRef<void(double)> visit) {
  const auto charged_rule = [&](Dice& dice) {
    rule(dice);
    Charge(steps_per_replay);
  };
  return !enumerator_.is_spent() && enumerator_.Run(charged_rule, visit);
}

bool BudgetedEnumerator::Probe(int count, int64_t steps_per_replay,
                               absl::FunctionRef<void(Dice&)> rule,
                               absl::FunctionRef<void(double)> visit) {
  return Charge(count * steps_per_replay) && enumerator_.Probe(count, rule, visit);
}

bool BudgetedEnumerator::ShouldLookAhead() {
  if (steps_taken() < look_ahead_at_) return false;
  look_ahead_at_ = 3 * steps_taken();
  return true;
}

bool BudgetedEnumerator::Charge(int64_t steps) {
  constexpr int64_t kStepsBetweenChecks = 50'000;
  enumerator_.Charge(steps);
  if ((since_asked_ += steps + 1) >= kStepsBetweenChecks) {
    since_asked_ = 0;
    if (interrupt_ && interrupt_()) enumerator_.GiveUp();
  }
  return !enumerator_.is_spent();
}

bool BudgetedEnumerator::Foresee(double steps) {
  if (steps > static_cast<double>(budget_left())) enumerator_.GiveUp();
  return !enumerator_.is_spent();
}

int64_t Pmf::StepsToAdd(const Combine& combine) const {
  constexpr int64_t kSumsPerStep = 128;
  return std::ssize(probabilities_) / (combine ? 1 : kSumsPerStep);
}

Pmf Pmf::Certain(int64_t value) {
  Pmf pmf;
  pmf.first_ = value;
  pmf.probabilities_ = {1};
  return pmf;
}

bool Pmf::Add(const Pmf& other, int64_t value, double weight, const Combine& combine,
              BudgetedEnumerator& enumerator) {
  const auto size = static_cast<int64_t>(other.probabilities_.size());
  if (size == 0 || weight == 0) return true;
  if (combine) {
    bool affordable = enumerator.Charge(other.StepsToAdd(combine));
    other.ForEach([&](int64_t before, double probability) {
      const int64_t after = combine(before, value);
      affordable = affordable && Cover(after, after, enumerator);
      if (affordable) probabilities_[after - first_] += probability * weight;
    });
    return affordable;
  }
  const int64_t first = other.first_ + value;
  if (!Cover(first, first + size - 1, enumerator) || !enumerator.Charge(other.StepsToAdd(combine)))
    return false;
  double* const sums = &probabilities_[first - first_];
  const double* const terms = other.probabilities_.data();
  for (int64_t i = 0; i < size; ++i) sums[i] += terms[i] * weight;
  return true;
}

double Pmf::Mass() const {
  return std::accumulate(probabilities_.begin(), probabilities_.end(), 0.0);
}

bool Pmf::Cover(int64_t first, int64_t last, BudgetedEnumerator& enumerator) {
  constexpr int64_t kValuesPerStep = 2;  // Which makes the budget bound the memory too.
  if (probabilities_.empty()) first_ = first;
  const auto size = static_cast<int64_t>(probabilities_.size());
  const int64_t below = std::max<int64_t>(first_ - first, 0);
  const int64_t above = std::max<int64_t>(last + 1 - first_ - size, 0);
  if (below + above == 0) return true;
  if (!enumerator.Charge((below + above) / kValuesPerStep + (below > 0 ? size / 128 : 0)))
    return false;
  probabilities_.insert(probabilities_.begin(), below, 0);
  probabilities_.resize(size + below + above);
  first_ -= below;
  return true;
}

}  // namespace polyrules
