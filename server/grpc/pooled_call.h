#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "server/grpc/calls.h"
#include "server/grpc/peer.h"

namespace polyrules::rpc {

// What every reactor that may use the pool has. The watchdog keeps it alive until gRPC is done with
// it.
template <typename Reactor>
class PooledCall : public Reactor,
                   public WatchedCall,
                   public std::enable_shared_from_this<PooledCall<Reactor>> {
 public:
  PooledCall(const Route& route, grpc::CallbackServerContext& context, Clock::time_point start)
      : route_(route),
        state_(route.state),
        context_(context),
        start_(start),
        client_(ClientOf(context, state_.authenticator)),
        message_bytes_(state_.buffers, client_) {}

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
    state_.watchdog.Remove(self);
  }

  void CheckTimeouts(Clock::time_point now) override {
    const Lock lock(mutex_);
    if (!is_done_ && writing_since_ &&
        now - *writing_since_ > std::chrono::seconds(state_.options.stall_seconds)) {
      writing_since_.reset();
      state_.log.Write(LogLevel::kInfo, "reply_unread",
                       {{"method", route_.name}, {"peer", client_.connection}});
      context_.TryCancel();
    }
  }

 protected:
  // gRPC and the pool may both call back at once, from within a call into them.
  using Lock = std::scoped_lock<std::recursive_mutex>;

  // Runs `work` on the pool, and then `done` under the lock. If there is no room, `done` is told
  // so. The work is given the call and its job, and is repeated if the pool defers it.
  template <typename Work, typename Done>
  void Submit(size_t request_bytes, const Work& work, const Done& done) {
    const Lock lock(mutex_);
    absl::Status admitted = cancellation_;
    if (admitted.ok()) admitted = message_bytes_.Resize(request_bytes);
    if (!admitted.ok()) return done(admitted);
    const auto finish = [this, self = this->shared_from_this(), done](const absl::Status& status) {
      const Lock relock(mutex_);
      message_bytes_.Release();
      done(status);
    };
    const auto run = [this, work](pool::Job& job) {
      return CatchExceptions([&] { return work(state_.CallFor(job), job); });
    };
    const auto job = state_.pool.Submit(client_, run, finish,
                                        context_.deadline() - std::chrono::system_clock::now());
    if (!job.ok()) return finish(job.status());
    job_ = *job;
  }

  void End(const absl::Status& status) {
    writing_since_ = Clock::now();
    this->Finish(EndCall(route_, context_, start_, status));
  }

  const Route& route_;
  ServerState& state_;
  grpc::CallbackServerContext& context_;
  const Clock::time_point start_;
  const pool::Client client_;

  std::recursive_mutex mutex_;
  pool::Quota::Lease message_bytes_;  // Of the request while it waits, and then of the reply.
  std::optional<Clock::time_point> writing_since_;
  absl::Status cancellation_;
  bool is_done_ = false;

 private:
  std::weak_ptr<pool::Job> job_;
};

}  // namespace polyrules::rpc
