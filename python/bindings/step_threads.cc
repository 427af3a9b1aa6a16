#include "python/bindings/step_threads.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <tuple>
#include <vector>

namespace polyrules::python {
namespace {

// Waking a thread takes about this long, so a helper watches for the next step that long first.
constexpr std::chrono::microseconds kSpin{100};

}  // namespace

class StepThreads::Team {
 public:
  ~Team() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_all();
  }

  void Run(int threads, const std::function<void()>& work) {
    // More than the cores would only take turns.
    static const int cores = static_cast<int>(std::thread::hardware_concurrency());
    while (std::ssize(helpers_) + 1 < std::min(threads, std::max(cores, 2)))
      helpers_.emplace_back([this] { Help(); });
    {
      const std::scoped_lock lock(mutex_);
      work_ = &work;
      ++step_;
    }
    wake_.notify_all();
    work();
    work_ = nullptr;
    while (working_ > 0) std::this_thread::yield();
  }

  const pid_t process = getpid();

 private:
  void Help() {
    for (uint64_t done = 0;;) {
      const auto until = std::chrono::steady_clock::now() + kSpin;
      while (step_ == done && std::chrono::steady_clock::now() < until) std::this_thread::yield();
      if (step_ == done) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [&] { return stopping_ || step_ != done; });
        if (stopping_) return;
      }
      done = step_;
      // It is counted before it looks, so Run can't return while it holds the work.
      ++working_;
      if (const std::function<void()>* const work = work_) (*work)();
      --working_;
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  bool stopping_ = false;
  std::atomic<uint64_t> step_ = 0;
  std::atomic<const std::function<void()>*> work_ = nullptr;
  std::atomic<int> working_ = 0;
  std::vector<std::jthread> helpers_;  // Last, so that they are joined first.
};

StepThreads::StepThreads() = default;

StepThreads::~StepThreads() { ForgetIfForked(); }

void StepThreads::ForgetIfForked() {
  // Its threads can't be joined, so it is left as it is.
  if (team_ && team_->process != getpid()) std::ignore = team_.release();
}

void StepThreads::Run(int threads, const std::function<void()>& work) {
  ForgetIfForked();
  if (!team_) team_ = std::make_unique<Team>();
  team_->Run(threads, work);
}

}  // namespace polyrules::python
