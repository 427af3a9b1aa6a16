#include "python/bindings/call_deadline.h"

#include <Python.h>

#include "absl/strings/str_format.h"
#include "python/bindings/fork_exit_lock.h"
#include "python/bindings/gil.h"

namespace polyrules::python {
namespace {

// Taking the GIL from a busy thread costs 5 ms.
constexpr std::chrono::milliseconds kSignalInterval{50};

}  // namespace

bool CallDeadline::IsOver() {
  YieldToForkOrExit();
  if (verdict_ != Verdict::kWaiting) return true;
  const Clock::time_point now = Clock::now();
  if (timeout_ && std::chrono::duration<double>(now - start_).count() >= *timeout_) {
    verdict_ = Verdict::kTimedOut;
  } else if (std::this_thread::get_id() == caller_ && now - signals_checked_ >= kSignalInterval) {
    if (IsMainThread() && !RunWithGil([] { PyErr_CheckSignals(); })) GiveUp();
    signals_checked_ = Clock::now();
  }
  return verdict_ != Verdict::kWaiting;
}

absl::Status CallDeadline::Explain(absl::Status status) const {
  if (verdict_ == Verdict::kInterrupted) return absl::CancelledError("the call was interrupted");
  if (verdict_ == Verdict::kWaiting || status.ok()) return status;
  return absl::DeadlineExceededError(
      absl::StrFormat("no answer within the timeout of %g s", *timeout_));
}

}  // namespace polyrules::python
