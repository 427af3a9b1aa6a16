#include "server/pool/pool.h"

#include <algorithm>
#include <ctime>
#include <utility>
#include <vector>

namespace polyrules::pool {
namespace {

using Clock = std::chrono::steady_clock;

// The wall clock is much cheaper to read, so it says when to look at the other.
thread_local Clock::time_point slice_end;
thread_local std::chrono::nanoseconds slice_end_in_cpu_time;

std::chrono::nanoseconds CpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// New jobs get every other slice. While long ones are being turned away, their first slices are
// mostly wasted, and they get fewer.
constexpr int kSlicesPerStart = 1;
constexpr int kSlicesPerStartWhenFull = 7;
constexpr int kHelpersPerWorker = 2;

}  // namespace

Job::Job(Pool& pool, const std::string& client, Work work)
    : pool_(pool),
      work_(std::move(work)),
      queue_slot_(pool.queue_quota_, client),
      long_call_slot_(pool.long_quota_, client) {}

bool Job::ShouldStop() {
  if (stopped_) return true;
  if (Clock::now() < slice_end) return false;
  if (const auto left = slice_end_in_cpu_time - CpuTime(); left.count() > 0) {
    slice_end = Clock::now() + left;
    return false;
  }
  Pool::Lock lock(pool_.mutex_);
  if (pool_.PromoteToLong(*this) && (!pool_.queue_.empty() || !pool_.round_robin_.empty())) {
    ++pool_.free_workers_;
    pool_.AwaitTurn(*this, lock);
  }
  pool_.StartSlice();
  return stopped_;
}

void Job::RunTogether(int threads, const std::function<void()>& work) {
  Pool::Lock lock(pool_.mutex_);
  const int spare = kHelpersPerWorker * pool_.options_.workers - pool_.helpers_;
  // Helpers are of use only while some worker has no call of its own.
  const int unclaimed = pool_.options_.workers - static_cast<int>(pool_.running_.size());
  const int helpers = std::min({threads - 1, unclaimed, spare});
  for (int i = 0; i < helpers && pool_.PromoteToLong(*this); ++i) {
    ++helpers_;
    ++pool_.helpers_;
    pool_.threads_.Run([this, &work] {
      Pool::Lock helper_lock(pool_.mutex_);
      pool_.AwaitTurn(*this, helper_lock);
      pool_.StartSlice();
      helper_lock.unlock();
      work();
      helper_lock.lock();
      pool_.ReleaseWorker();
      --pool_.helpers_;
      --helpers_;
      wake_.notify_all();
    });
  }
  lock.unlock();
  work();
  lock.lock();
  if (helpers_ == 0) return;
  pool_.ReleaseWorker();
  wake_.wait(lock, [&] { return helpers_ == 0; });
  pool_.AwaitTurn(*this, lock);
  pool_.StartSlice();
}

void Job::MarkStopped(const absl::Status& status) {
  stop_code_ = status.code();
  stop_message_ = std::string(status.message());
  stopped_ = true;
  wake_.notify_all();
}

void Job::Stop(const absl::Status& status) {
  Pool::Lock lock(pool_.mutex_);
  if (stopped_) return;
  MarkStopped(status);
  const auto queued = std::ranges::find(pool_.queue_, this, &std::shared_ptr<Job>::get);
  if (queued == pool_.queue_.end()) return;
  const std::shared_ptr<Job> self = *queued;
  pool_.queue_.erase(queued);
  queue_slot_.Release();
  const Work work = std::exchange(work_, nullptr);
  lock.unlock();
  work(*this);
}

absl::Status Job::stop_status() const {
  // It is written once, before the flag.
  return stopped_ ? absl::Status(stop_code_, stop_message_) : absl::OkStatus();
}

Pool::Pool(const PoolOptions& options)
    : options_(options),
      queue_quota_("queued calls", options.queue),
      long_quota_("long calls", options.long_calls),
      free_workers_(options.workers) {}

Pool::~Pool() { StopAll(absl::CancelledError("the pool is closing")); }

absl::StatusOr<std::shared_ptr<Job>> Pool::Submit(const std::string& client, Job::Work work) {
  std::shared_ptr<Job> job(new Job(*this, client, std::move(work)));
  const Lock lock(mutex_);
  const bool is_behind =
      !queue_.empty() && job->submitted_ - queue_.front()->submitted_ > options_.backlog;
  if (is_behind && queue_quota_.IsHeldBy(client)) {
    return absl::ResourceExhaustedError(
        "the server is behind with its queued calls; try again later");
  }
  absl::Status admitted = job->queue_slot_.Resize(1);
  if (!admitted.ok()) return admitted;
  queue_.push_back(job);
  Dispatch();
  return job;
}

void Pool::StopAll(const absl::Status& status) {
  Lock lock(mutex_);
  std::vector<std::shared_ptr<Job>> jobs(queue_.begin(), queue_.end());
  jobs.insert(jobs.end(), running_.begin(), running_.end());
  lock.unlock();
  for (const std::shared_ptr<Job>& job : jobs) job->Stop(status);
}

uint64_t Pool::running() const {
  const Lock lock(mutex_);
  return running_.size();
}

std::shared_ptr<Job> Pool::Dispatch(bool can_start) {
  std::shared_ptr<Job> for_caller;
  while (free_workers_ > 0 && (!queue_.empty() || !round_robin_.empty())) {
    --free_workers_;
    const int due = long_quota_.is_full() ? kSlicesPerStartWhenFull : kSlicesPerStart;
    if (!round_robin_.empty() && (queue_.empty() || slices_since_start_ < due)) {
      slices_since_start_ = std::min(slices_since_start_ + 1, kSlicesPerStartWhenFull);
      Job& job = *round_robin_.front();
      round_robin_.pop_front();
      ++job.turns_;
      if (--job.waiting_ > 0) round_robin_.push_back(&job);
      job.wake_.notify_all();
      continue;
    }
    slices_since_start_ = 0;
    std::shared_ptr<Job> job = std::move(queue_.front());
    queue_.pop_front();
    job->queue_slot_.Release();
    running_.insert(job);
    if (can_start && !for_caller) {
      for_caller = std::move(job);
    } else {
      threads_.Run([this, job] { Run(job); });
    }
  }
  return for_caller;
}

void Pool::Run(std::shared_ptr<Job> job) {
  while (job) {
    StartSlice();
    std::exchange(job->work_, nullptr)(*job);
    const Lock lock(mutex_);
    job->long_call_slot_.Release();
    running_.erase(job);
    ++free_workers_;
    job = Dispatch(/*can_start=*/true);
  }
}

void Pool::StartSlice() const {
  slice_end = Clock::now() + options_.slice;
  slice_end_in_cpu_time = CpuTime() + options_.slice;
}

bool Pool::PromoteToLong(Job& job) {
  if (job.stopped_) return false;
  if (const absl::Status room = job.long_call_slot_.Resize(1); !room.ok()) job.MarkStopped(room);
  return !job.stopped_;
}

void Pool::AwaitTurn(Job& job, Lock& lock) {
  if (job.waiting_++ == 0) round_robin_.push_back(&job);
  Dispatch();
  job.wake_.wait(lock, [&] { return job.turns_ > 0 || job.stopped_; });
  if (job.turns_ > 0) {
    --job.turns_;
    return;
  }
  // A stopped job finishes without waiting for its turn.
  if (--job.waiting_ == 0) std::erase(round_robin_, &job);
  --free_workers_;
}

void Pool::ReleaseWorker() {
  ++free_workers_;
  Dispatch();
}

}  // namespace polyrules::pool
