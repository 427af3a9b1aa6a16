#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace polyrules::pool {

// Runs each task at once, on an idle thread or else a new one. Its threads have a low priority, so
// that the system lets the server's other threads go first.
class ThreadCache {
 public:
  ThreadCache() = default;
  ThreadCache(const ThreadCache&) = delete;
  ThreadCache& operator=(const ThreadCache&) = delete;
  // Waits for the tasks.
  ~ThreadCache();

  void Run(std::function<void()> task);

 private:
  void ThreadLoop();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::thread> threads_;
  size_t idle_ = 0;
  bool stopping_ = false;
};

}  // namespace polyrules::pool
