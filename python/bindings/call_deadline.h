#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <thread>

#include "absl/status/status.h"

namespace polyrules::python {

// In seconds. Without one, a call takes as long as it needs.
using Timeout = std::optional<double>;

// Says when a call that runs without the GIL is to stop: at its timeout, or when a signal handler
// raises an exception, as Ctrl-C's does. That exception is left pending for ThrowIfFailed.
class CallDeadline {
 public:
  explicit CallDeadline(Timeout timeout) : timeout_(timeout) {}

  // To be asked every few milliseconds, by any thread. It also yields to a fork or exit.
  bool IsOver();
  void GiveUp() { verdict_ = Verdict::kInterrupted; }

  // What a call that ended with `status` should report.
  absl::Status Explain(absl::Status status) const;

 private:
  using Clock = std::chrono::steady_clock;
  enum class Verdict { kWaiting, kTimedOut, kInterrupted };

  const Timeout timeout_;
  const std::thread::id caller_ = std::this_thread::get_id();
  const Clock::time_point start_ = Clock::now();
  Clock::time_point signals_checked_ = start_;
  std::atomic<Verdict> verdict_ = Verdict::kWaiting;
};

}  // namespace polyrules::python
