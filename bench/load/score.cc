#include "bench/load/score.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/str_format.h"

namespace polyrules::load {

double Latencies::Percentile(double percent) const {
  if (samples_.empty()) return std::numeric_limits<double>::quiet_NaN();
  const double rank = std::ceil(percent * static_cast<double>(samples_.size()) / 100);
  const auto at = samples_.begin() + static_cast<ptrdiff_t>(std::max(rank, 1.0)) - 1;
  std::nth_element(samples_.begin(), at, samples_.end());
  return *at;
}

void Score::CountFailure(absl::StatusCode code) {
  const bool unanswered =
      code == absl::StatusCode::kCancelled || code == absl::StatusCode::kUnavailable;
  ++(unanswered ? lost : errors[code]);
}

std::string Score::DescribeErrors() const {
  std::string text;
  for (const auto& [code, count] : errors) {
    absl::StrAppendFormat(&text, "%s%s=%d", text.empty() ? "" : ",", absl::StatusCodeToString(code),
                          count);
  }
  return text.empty() ? "none" : text;
}

void RunTotals::Add(const Score& score) {
  total_.sent += score.sent;
  total_.right += score.right;
  total_.wrong += score.wrong;
  total_.lost += score.lost;
  for (const auto& [code, count] : score.errors) total_.errors[code] += count;
}

absl::Status RunTotals::Report() const {
  absl::PrintF("\nIn all: %d sent, %d right, %d wrong, %d lost, errors: %s\n", total_.sent,
               total_.right, total_.wrong, total_.lost, total_.DescribeErrors());
  if (total_.wrong > 0) return absl::DataLossError("some replies were wrong");
  if (total_.lost > 0) return absl::DataLossError("some replies were lost");
  for (const auto& [code, count] : total_.errors) {
    if (code != absl::StatusCode::kResourceExhausted &&
        code != absl::StatusCode::kDeadlineExceeded) {
      return absl::UnknownError("some calls failed with " + absl::StatusCodeToString(code));
    }
  }
  return total_.right > 0 ? absl::OkStatus() : absl::UnknownError("no reply was right");
}

}  // namespace polyrules::load
