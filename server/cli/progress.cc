#include "server/cli/progress.h"

#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "server/report/figures.h"

namespace polyrules::cli {
namespace {

constexpr double kQuietSeconds = 0.5;
constexpr char kWipeLine[] = "\r\x1b[K";

}  // namespace

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs(kWipeLine, stderr);
}

void ProgressLine::Update(uint64_t done) {
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
  if (taken.count() < kQuietSeconds || isatty(STDERR_FILENO) == 0) return;
  const double share = static_cast<double>(done) / static_cast<double>(trials_);
  const absl::Duration left = absl::Seconds(std::ceil(taken.count() * (1 - share) / share));
  absl::FPrintF(stderr, "%s%.1f%%: %s, %s left (Ctrl-C stops and reports)", kWipeLine, 100 * share,
                report::CountOf(done, "trial"), absl::FormatDuration(left));
  shown_ = true;
}

}  // namespace polyrules::cli
