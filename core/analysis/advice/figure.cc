#include "core/analysis/advice/figure.h"

#include "absl/strings/str_format.h"

namespace polyrules {

absl::Status StepBudget::Failure(const char* work) const {
  if (interrupt && interrupt()) return absl::CancelledError("the call was cancelled");
  return absl::ResourceExhaustedError(
      absl::StrFormat("past the limit on odds steps, which allows %d for %s", steps, work));
}

}  // namespace polyrules
