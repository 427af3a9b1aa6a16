// Shares a few workers' time fairly between calls, however long they are.
//
// Work is ordinary code that asks ShouldStop() every millisecond or so. That question is also where
// a job whose slice is over lets the next one run, so each job keeps a thread, and its stack, while
// only so many threads compute at once.

#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <unordered_set>

#include "absl/status/statusor.h"
#include "server/pool/quota.h"
#include "server/pool/thread_cache.h"

namespace polyrules::pool {

class Pool;

class Job {
 public:
  using Work = std::function<void(Job&)>;

  // These two are for the work, on any of its threads.
  bool ShouldStop();
  // Runs `work` here and on up to `threads - 1` more threads, which share this job's turns.
  void RunTogether(int threads, const std::function<void()>& work);

  // If the work hasn't started, it is called here and now, so that it can give its answer.
  void Stop(const absl::Status& status);
  // OK unless it has been stopped.
  absl::Status stop_status() const;

 private:
  friend class Pool;

  Job(Pool& pool, const std::string& client, Work work);

  void MarkStopped(const absl::Status& status);

  Pool& pool_;
  const std::chrono::steady_clock::time_point submitted_ = std::chrono::steady_clock::now();
  std::atomic<bool> stopped_ = false;
  // The pool's mutex guards the rest.
  Work work_;
  // Not a Status, whose shared parts are counted in code that ThreadSanitizer can't see.
  absl::StatusCode stop_code_{};
  std::string stop_message_;
  Quota::Lease queue_slot_;
  Quota::Lease long_call_slot_;
  std::condition_variable wake_;
  int waiting_ = 0;  // Threads without a turn.
  int turns_ = 0;    // Given, and not yet taken by one of them.
  int helpers_ = 0;
};

struct PoolOptions {
  int workers = 1;
  uint64_t queue = 256;      // Jobs that wait for their first slice.
  uint64_t long_calls = 64;  // Jobs past it. One more is stopped with RESOURCE_EXHAUSTED.
  std::chrono::microseconds slice{2000};  // Of CPU time.
  // While the queue is further behind than this, a client may have only one job in it. Under
  // overload, a longer queue would only make answers too late to be of use.
  std::chrono::milliseconds backlog{250};
};

class Pool {
 public:
  explicit Pool(const PoolOptions& options);
  // Stops every job, and waits for them.
  ~Pool();

  // Unless this fails, with RESOURCE_EXHAUSTED, `work` is called exactly once.
  absl::StatusOr<std::shared_ptr<Job>> Submit(const std::string& client, Job::Work work);
  void StopAll(const absl::Status& status);

  uint64_t queued() const { return queue_quota_.used(); }
  uint64_t running() const;

 private:
  friend class Job;
  using Lock = std::unique_lock<std::mutex>;

  // Hands out the free workers. A caller that `can_start` a job is returned one to run itself.
  std::shared_ptr<Job> Dispatch(bool can_start = false);
  void Run(std::shared_ptr<Job> job);
  void StartSlice() const;
  // False, and the job is stopped, if there is no room for another long one.
  bool PromoteToLong(Job& job);
  void AwaitTurn(Job& job, Lock& lock);
  void ReleaseWorker();

  PoolOptions options_;
  Quota queue_quota_;
  Quota long_quota_;
  mutable std::mutex mutex_;
  int free_workers_;  // Below zero while stopped jobs finish.
  int helpers_ = 0;
  int slices_since_start_ = 0;
  std::deque<std::shared_ptr<Job>> queue_;
  std::deque<Job*> round_robin_;
  std::unordered_set<std::shared_ptr<Job>> running_;
  ThreadCache threads_;  // Last, so that it is waited for first.
};

}  // namespace polyrules::pool
