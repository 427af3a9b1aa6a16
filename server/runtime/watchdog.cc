#include "server/runtime/watchdog.h"

#include <condition_variable>
#include <vector>

namespace polyrules::rpc {
namespace {

constexpr std::chrono::milliseconds kCheckInterval{250};

}  // namespace

void Watchdog::Add(std::shared_ptr<WatchedCall> call) {
  const std::scoped_lock lock(mutex_);
  calls_.insert(std::move(call));
}

void Watchdog::Remove(const std::shared_ptr<WatchedCall>& call) {
  const std::scoped_lock lock(mutex_);
  calls_.erase(call);
}

void Watchdog::CheckTimeouts() {
  // A copy, because a call that times out may remove itself.
  std::unique_lock lock(mutex_);
  const std::vector<std::shared_ptr<WatchedCall>> calls(calls_.begin(), calls_.end());
  lock.unlock();
  const Clock::time_point now = Clock::now();
  for (const std::shared_ptr<WatchedCall>& call : calls) call->CheckTimeouts(now);
}

void Watchdog::WatchdogLoop(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any timer;
  while (!timer.wait_for(lock, stop, kCheckInterval, [&] { return stop.stop_requested(); }))
    CheckTimeouts();
}

}  // namespace polyrules::rpc
