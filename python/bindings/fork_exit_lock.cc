#include "python/bindings/fork_exit_lock.h"

#include <Python.h>
#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace polyrules::python {
namespace {

// Not a std::shared_mutex, whose sharers may starve a fork and can't see that one is waiting.
class ForkExitLock {
 public:
  void LockShared() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !wanted_; });
    ++sharers_;
  }

  void UnlockShared() {
    const std::lock_guard lock(mutex_);
    if (--sharers_ == 0 && wanted_) changed_.notify_all();
  }

  void Lock() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !wanted_; });
    wanted_ = true;
    changed_.wait(lock, [this] { return sharers_ == 0; });
  }

  void Unlock() {
    const std::lock_guard lock(mutex_);
    wanted_ = false;
    changed_.notify_all();
  }

  bool is_wanted() const { return wanted_; }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> wanted_ = false;
  int sharers_ = 0;
};

// Never freed, because threads wait for it for ever once the process exits.
ForkExitLock* fork_exit_lock = new ForkExitLock;
thread_local int block_depth = 0;

}  // namespace

void InstallForkExitLock() {
  const auto lock = [] { fork_exit_lock->Lock(); };
  const auto unlock = [] { fork_exit_lock->Unlock(); };
  // The old one has waiters that the child lacks.
  const auto replace = [] { fork_exit_lock = new ForkExitLock; };
  pthread_atfork(lock, unlock, replace);
  Py_AtExit(lock);
}

BlockForkAndExit::BlockForkAndExit() {
  if (block_depth++ == 0) fork_exit_lock->LockShared();
}

BlockForkAndExit::~BlockForkAndExit() {
  if (--block_depth == 0) fork_exit_lock->UnlockShared();
}

AllowForkAndExit::AllowForkAndExit() : depth_(std::exchange(block_depth, 0)) {
  if (depth_ > 0) fork_exit_lock->UnlockShared();
}

AllowForkAndExit::~AllowForkAndExit() {
  if (depth_ > 0) fork_exit_lock->LockShared();
  block_depth = depth_;
}

void YieldToForkOrExit() {
  if (fork_exit_lock->is_wanted()) const AllowForkAndExit allow;
}

}  // namespace polyrules::python
