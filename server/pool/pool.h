// Runs calls on a few workers, in the slices that a Scheduler hands out.
//
// Work is ordinary code that asks ShouldStop() every millisecond or so. That question is also where
// a job whose slice is over lets the next one run, so each job keeps a thread, and its stack, while
// only so many threads compute at once.

#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/status/statusor.h"
#include "server/pool/scheduler.h"
#include "server/pool/thread_cache.h"

namespace polyrules::pool {

class Pool;

class Job : Scheduler::Ticket {
 public:
  // If it fails after being interrupted it may be called again, so failing must change nothing.
  using Work = std::function<absl::Status(Job&)>;
  using Done = std::function<void(const absl::Status&)>;

  // These four are for the work, on any of its threads.
  bool ShouldStop();
  // Whether ShouldStop() has begun to say so.
  bool is_interrupted() const { return interrupted_; }
  // Runs `work` here and on up to `threads - 1` more threads, which share this job's turns.
  void RunTogether(int threads, const std::function<void()>& work);
  // The work has shown something of its result, and so must not be called again.
  void Commit() { committed_ = true; }

  // The job ends with `status`, unless its work succeeds first. If the work isn't under way, `done`
  // is called here and now.
  void Stop(const absl::Status& status);

 private:
  friend class Pool;

  // Not a Status, whose shared parts are counted in code that ThreadSanitizer can't see.
  struct StopReason {
    explicit StopReason(const absl::Status& status)
        : code(status.code()), message(status.message()), details(DetailsOf(status)) {}
    absl::Status ToStatus() const { return WithDetails({code, message}, details); }

    absl::StatusCode code;
    std::string message;
    ErrorDetails details;
  };

  Job(Pool& pool, Work work, Done done)
      : pool_(pool), work_(std::move(work)), done_(std::move(done)) {}

  void Interrupt();
  // Adds what the calling thread has allocated since it last did.
  void ReadMeter();

  Pool& pool_;
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> committed_ = false;
  // The pool's mutex guards the rest.
  Work work_;
  Done done_;
  std::shared_ptr<Job> self_;  // For as long as the scheduler has it.
  std::optional<StopReason> stop_;
  bool is_under_way_ = false;
  std::condition_variable wake_;
  int turns_ = 0;  // Given, and not yet taken by one of its threads.
  int helpers_ = 0;
  int64_t bytes_ = 0;
  int64_t peak_bytes_ = 0;
  int64_t thread_bytes_ = 0;  // The peak before it first had helpers.
};

class Pool {
 public:
  // A slice is of CPU time.
  explicit Pool(const Capacity& capacity,
                std::chrono::microseconds slice = std::chrono::milliseconds(2));
  // Stops every job, and waits for them.
  ~Pool();

  // Unless this fails, `done` is called exactly once. `timeout` is the time until the call's
  // deadline, which the caller must still enforce.
  absl::StatusOr<std::shared_ptr<Job>> Submit(const Client& client, Job::Work work, Job::Done done,
                                              Clock::duration timeout = Clock::duration::max());
  // Later jobs are refused with the same status.
  void StopAll(const absl::Status& status);

  uint64_t queued() const;
  uint64_t running() const;
  uint64_t memory_bytes() const;  // In the shares of the running jobs.

 private:
  friend class Job;
  using Lock = std::unique_lock<std::mutex>;

  // Hands out the free workers. A caller that `can_start` a job is returned one to run itself.
  std::shared_ptr<Job> Dispatch(bool can_start = false);
  void Run(std::shared_ptr<Job> job);
  // Returns the job for this thread to run next, if any.
  std::shared_ptr<Job> RunOnce(Job& job);
  void StartSlice() const;
  void EndSlice(Job& job, Lock& lock);
  void AwaitTurn(Job& job, Lock& lock);
  void ReleaseWorker();
  // Takes a job that isn't under way from the scheduler. Returns what tells its caller.
  std::function<void()> Withdraw(Job& job, const absl::Status& status);

  const Capacity capacity_;
  const std::chrono::microseconds slice_;
  mutable std::mutex mutex_;
  Scheduler scheduler_;
  std::optional<Job::StopReason> closed_;
  int free_workers_;  // Below zero while interrupted jobs finish.
  int helpers_ = 0;
  ThreadCache threads_;  // Last, so that it is waited for first.
};

}  // namespace polyrules::pool
