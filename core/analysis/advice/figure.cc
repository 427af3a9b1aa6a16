#include "core/analysis/advice/figure.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "core/error_details.h"

namespace polyrules {

Figure SampledMean(double mean, double squares, uint64_t count) {
  constexpr double kZ95 = 1.959964;
  const auto trials = static_cast<double>(count);
  const double margin = kZ95 * std::sqrt(squares / (trials - 1) / trials);
  return {mean, Interval{mean - margin, mean + margin}};
}

absl::Status StepBudget::Failure(const char* work) const {
  if (interrupt && interrupt()) return absl::CancelledError("the call was cancelled");
  return LimitError(
      "odds steps",
      absl::StrFormat("past the limit on odds steps, which allows %d for %s", steps, work));
}

}  // namespace polyrules
