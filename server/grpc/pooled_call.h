#ifndef POLYRULES_SERVER_GRPC_POOLED_CALL_H_
#define POLYRULES_SERVER_GRPC_POOLED_CALL_H_

#include <memory>
#include <mutex>
#include <optional>

#include "server/grpc/calls.h"

namespace polyrules::rpc {

// What every reactor that may use the pool has. The house keeps it alive until gRPC is done with
// it.
template <typename Reactor>
class PooledCall : public Reactor,
                   public Guest,
                   public std::enable_shared_from_this<PooledCall<Reactor>> {
 public:
  PooledCall(const Door& door, grpc::CallbackServerContext& context, Clock::time_point start)
      : door_(door),
        house_(door.house),
        context_(context),
        start_(start),
        client_(context.peer()),
        message_bytes_(house_.buffers, client_) {}

  void OnCancel() override {
    const bool is_late = context_.deadline() <= std::chrono::system_clock::now();
    const Lock lock(mutex_);
    cancellation_ = is_late ? absl::DeadlineExceededError("the deadline has passed")
                            : absl::CancelledError("the call was cancelled");
    if (const std::shared_ptr<pool::Job> job = job_.lock()) job->Stop(cancellation_);
  }

  void OnDone() override {
    const std::shared_ptr<PooledCall> self = this->shared_from_this();
    const Lock lock(mutex_);
    is_done_ = true;
    message_bytes_.Release();
    house_.Forget(self);
  }

  void LookIn(Clock::time_point now) override {
    const Lock lock(mutex_);
    if (!is_done_ && writing_since_ &&
        now - *writing_since_ > std::chrono::seconds(house_.options.stall_seconds)) {
      writing_since_.reset();
      house_.log.Write(LogLevel::kInfo, "reply_unread",
                       {{"method", door_.descriptor.name()}, {"peer", client_}});
      context_.TryCancel();
    }
  }

 protected:
  // gRPC and the pool may both call back at once, from within a call into them.
  using Lock = std::scoped_lock<std::recursive_mutex>;

  // Runs `work` on the pool, and then `done` under the lock. If there is no room, `done` is told
  // so.
  template <typename Work, typename Done>
  void Submit(size_t request_bytes, Work work, Done done) {
    const Lock lock(mutex_);
    absl::Status admitted = cancellation_;
    if (admitted.ok()) admitted = House::Hold(request_bytes, message_bytes_);
    if (!admitted.ok()) return done(admitted);
    const auto job = house_.pool.Submit(
        client_, [this, self = this->shared_from_this(), work, done](pool::Job& own) {
          absl::Status status = own.why_stopped();
          if (status.ok()) status = Guarded([&] { return work(house_.CallOn(own)); });
          if (!status.ok() && !own.why_stopped().ok()) status = own.why_stopped();
          const Lock relock(mutex_);
          message_bytes_.Release();
          done(status);
        });
    if (job.ok()) {
      job_ = *job;
      return;
    }
    message_bytes_.Release();
    done(job.status());
  }

  void End(const absl::Status& status) {
    writing_since_ = Clock::now();
    this->Finish(door_.Close(context_, start_, status));
  }

  const Door& door_;
  House& house_;
  grpc::CallbackServerContext& context_;
  const Clock::time_point start_;
  const std::string client_;

  std::recursive_mutex mutex_;
  pool::Quota::Lease message_bytes_;  // Of the request while it waits, and then of the reply.
  std::optional<Clock::time_point> writing_since_;
  absl::Status cancellation_;
  bool is_done_ = false;

 private:
  std::weak_ptr<pool::Job> job_;
};

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_POOLED_CALL_H_
