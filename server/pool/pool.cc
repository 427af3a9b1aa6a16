#include "server/pool/pool.h"

#include <algorithm>
#include <ctime>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/platform/heap_meter.h"
#include "server/platform/platform.h"

namespace polyrules::pool {
namespace {

// The wall clock is much cheaper to read, so it says when to look at the other.
thread_local Clock::time_point slice_end;
thread_local std::chrono::nanoseconds slice_end_in_cpu_time;

std::chrono::nanoseconds CpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

constexpr int kHelpersPerWorker = 2;
// A job that is nearly done had better keep its core.
constexpr uint64_t kSlicesBeforeYielding = 4;
// Each thread's allocator would otherwise keep the peak of the largest job that it has run.
constexpr int64_t kLeastBytesToReturn = 16 << 20;

absl::Status NeedsTooMuch(uint64_t memory_bytes) {
  return LimitError("memory bytes",
                    absl::StrFormat("one call may have only three quarters of the limit on memory "
                                    "bytes, which is %d",
                                    memory_bytes));
}

}  // namespace

bool Job::ShouldStop() {
  if (interrupted_) return true;
  if (Clock::now() < slice_end) return false;
  if (const auto left = slice_end_in_cpu_time - CpuTime(); left.count() > 0) {
    slice_end = Clock::now() + left;
    return false;
  }
  Pool::Lock lock(pool_.mutex_);
  pool_.EndSlice(*this, lock);
  const bool is_lasting = slices() > kSlicesBeforeYielding;
  lock.unlock();
  // A job may get the next slice too, and the system lets gRPC's threads in only now and then.
  if (is_lasting) std::this_thread::yield();
  return interrupted_;
}

void Job::RunTogether(int threads, const std::function<void()>& work) {
  Pool::Lock lock(pool_.mutex_);
  const int spare = kHelpersPerWorker * pool_.capacity_.workers - pool_.helpers_;
  // Helpers are of use only while some worker has no call of its own.
  const int unclaimed = pool_.capacity_.workers - static_cast<int>(pool_.scheduler_.running());
  // Each may need as much memory as this thread has, and they mustn't make the call too large.
  ReadMeter();
  if (thread_bytes_ == 0) thread_bytes_ = std::max<int64_t>(peak_bytes_, 1);
  const uint64_t affordable = pool_.scheduler_.memory().largest() / 2 / thread_bytes_;
  if (std::cmp_less(affordable, threads)) threads = static_cast<int>(affordable);
  const int helpers = std::min({threads - 1, unclaimed, spare});
  for (int i = 0; i < helpers && !interrupted_ && pool_.scheduler_.Promote(*this); ++i) {
    ++helpers_;
    ++pool_.helpers_;
    pool_.threads_.Run([this, &work] {
      Pool::Lock helper_lock(pool_.mutex_);
      platform::ReadHeapMeter();
      pool_.AwaitTurn(*this, helper_lock);
      helper_lock.unlock();
      work();
      helper_lock.lock();
      ReadMeter();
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
}

void Job::Interrupt() {
  interrupted_ = true;
  wake_.notify_all();
}

void Job::ReadMeter() {
  const platform::HeapUse use = platform::ReadHeapMeter();
  peak_bytes_ = std::max(peak_bytes_, bytes_ + use.peak);
  bytes_ += use.bytes;
}

void Job::Stop(const absl::Status& status) {
  Pool::Lock lock(pool_.mutex_);
  if (stop_ || !self_) return;
  if (is_under_way_) {
    stop_.emplace(status);
    return Interrupt();
  }
  const std::function<void()> tell = pool_.Withdraw(*this, status);
  pool_.Dispatch();
  lock.unlock();
  tell();
}

Pool::Pool(const Capacity& capacity, std::chrono::microseconds slice)
    : capacity_(capacity), slice_(slice), scheduler_(capacity), free_workers_(capacity.workers) {}

Pool::~Pool() { StopAll(absl::CancelledError("the pool is closing")); }

absl::StatusOr<std::shared_ptr<Job>> Pool::Submit(const Client& client, Job::Work work,
                                                  Job::Done done, Clock::duration timeout) {
  std::shared_ptr<Job> job(new Job(*this, std::move(work), std::move(done)));
  const Lock lock(mutex_);
  if (closed_) return closed_->ToStatus();
  const absl::StatusOr<Scheduler::Ticket*> displaced =
      scheduler_.Add(*job, client, Clock::now(), timeout);
  if (!displaced.ok()) return displaced.status();
  job->self_ = job;
  // On another thread, since the caller may hold its own call's lock.
  if (*displaced != nullptr)
    threads_.Run(Withdraw(static_cast<Job&>(**displaced), Scheduler::QueueIsFull(capacity_)));
  Dispatch();
  return job;
}

std::function<void()> Pool::Withdraw(Job& job, const absl::Status& status) {
  scheduler_.Remove(job);
  return [self = std::move(job.self_), reason = Job::StopReason(status)] {
    self->work_ = nullptr;
    std::exchange(self->done_, nullptr)(reason.ToStatus());
  };
}

void Pool::StopAll(const absl::Status& status) {
  Lock lock(mutex_);
  if (!closed_) closed_.emplace(status);
  std::vector<std::shared_ptr<Job>> jobs;
  for (Scheduler::Ticket* ticket : scheduler_.tickets())
    jobs.push_back(static_cast<Job*>(ticket)->self_);
  lock.unlock();
  // The latest first, or each that ends would start another.
  for (auto job = jobs.rbegin(); job != jobs.rend(); ++job) (*job)->Stop(status);
}

uint64_t Pool::queued() const {
  const Lock lock(mutex_);
  return scheduler_.waiting();
}

uint64_t Pool::running() const {
  const Lock lock(mutex_);
  return scheduler_.running();
}

uint64_t Pool::memory_bytes() const {
  const Lock lock(mutex_);
  return scheduler_.memory().used();
}

std::shared_ptr<Job> Pool::Dispatch(bool can_start) {
  std::shared_ptr<Job> for_caller;
  while (Job* const job = free_workers_ > 0 ? static_cast<Job*>(scheduler_.Next()) : nullptr) {
    --free_workers_;
    if (std::exchange(job->is_under_way_, true)) {
      ++job->turns_;
      job->wake_.notify_all();
    } else if (can_start && !for_caller) {
      for_caller = job->self_;
    } else {
      threads_.Run([this, self = job->self_] { Run(self); });
    }
  }
  return for_caller;
}

void Pool::Run(std::shared_ptr<Job> job) {
  while (job) job = RunOnce(*job);
}

std::shared_ptr<Job> Pool::RunOnce(Job& job) {
  platform::ReadHeapMeter();
  StartSlice();
  absl::Status status = job.interrupted_ ? absl::CancelledError() : job.work_(job);
  job.ReadMeter();
  Lock lock(mutex_);
  const bool is_deferred = !status.ok() && job.interrupted_ && !job.stop_;
  if (!status.ok() && job.stop_) status = job.stop_->ToStatus();
  lock.unlock();
  if (!is_deferred) {
    job.work_ = nullptr;
    std::exchange(job.done_, nullptr)(status);
  }
  if (job.peak_bytes_ >= kLeastBytesToReturn) platform::ReturnFreedMemory();

  lock.lock();
  if (!is_deferred) {
    scheduler_.Remove(job);
    job.self_.reset();
  } else if (job.stop_) {
    threads_.Run(Withdraw(job, job.stop_->ToStatus()));
  } else {
    job.is_under_way_ = false;
    job.interrupted_ = false;
    job.bytes_ = job.peak_bytes_ = 0;
    scheduler_.Defer(job);
  }
  ++free_workers_;
  return Dispatch(/*can_start=*/true);
}

void Pool::StartSlice() const {
  slice_end = Clock::now() + slice_;
  slice_end_in_cpu_time = CpuTime() + slice_;
}

void Pool::EndSlice(Job& job, Lock& lock) {
  if (job.interrupted_) return;
  job.ReadMeter();
  switch (scheduler_.Continue(job, job.peak_bytes_, !job.committed_)) {
    case Scheduler::Verdict::kGoOn: ++free_workers_; return AwaitTurn(job, lock);
    case Scheduler::Verdict::kTooLarge:
      job.stop_.emplace(NeedsTooMuch(capacity_.memory_bytes));
      break;
    case Scheduler::Verdict::kDefer: break;
  }
  job.Interrupt();
}

void Pool::AwaitTurn(Job& job, Lock& lock) {
  Scheduler::Ready(job);
  Dispatch();
  job.wake_.wait(lock, [&] { return job.turns_ > 0 || job.interrupted_; });
  if (job.turns_ > 0) {
    --job.turns_;
  } else {
    // An interrupted job unwinds without waiting for its turn.
    Scheduler::Withdraw(job);
    --free_workers_;
  }
  StartSlice();
}

void Pool::ReleaseWorker() {
  ++free_workers_;
  Dispatch();
}

}  // namespace polyrules::pool
