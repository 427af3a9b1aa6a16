#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_set>

namespace polyrules::rpc {

using Clock = std::chrono::steady_clock;

// A call that outlasts its handler, and so may stall or sit idle.
class WatchedCall {
 public:
  virtual ~WatchedCall() = default;
  // Called a few times a second, and more often while the server drains.
  virtual void CheckTimeouts(Clock::time_point now) = 0;
};

// Owns the calls in progress, and checks their timeouts on a thread of its own.
class Watchdog {
 public:
  void Add(std::shared_ptr<WatchedCall> call);
  void Remove(const std::shared_ptr<WatchedCall>& call);
  // Now, besides on its own thread.
  void CheckTimeouts();

 private:
  void WatchdogLoop(const std::stop_token& stop);

  std::mutex mutex_;
  std::unordered_set<std::shared_ptr<WatchedCall>> calls_;
  std::jthread thread_{[this](const std::stop_token& stop) { WatchdogLoop(stop); }};
};

}  // namespace polyrules::rpc
