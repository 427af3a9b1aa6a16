#include "server/grpc/conversation.h"

#include <chrono>

namespace polyrules::rpc {
namespace {

constexpr char kStopping[] = "the server is stopping; restore the farewell on another";

}  // namespace

Conversation::Conversation(const Door& door, grpc::CallbackServerContext& context)
    : PooledCall(door, context, Clock::now()),
      held_bytes_(house_.buffers, client_),
      reply_bytes_(house_.buffers, client_),
      place_(house_.sessions, client_) {}

Conversation* Conversation::Start() {
  house_.Watch(shared_from_this());
  const Lock lock(mutex_);
  absl::Status admitted = house_.Admit(context_);
  if (admitted.ok()) admitted = place_.Resize(1);
  admitted.ok() ? Read() : Close(admitted);
  return this;
}

void Conversation::OnReadDone(bool ok) {
  const Lock lock(mutex_);
  if (phase_ != Phase::kReading) return;
  if (!ok)
    return Close(context_.IsCancelled() ? absl::CancelledError("the call was cancelled")
                                        : absl::OkStatus());
  phase_ = Phase::kAnswering;
  const Bytes request(received_);
  received_.Clear();
  const absl::Status status =
      Guarded([&] { return Answer(request, house_.brief, /*is_brief=*/true); });
  if (!absl::IsResourceExhausted(status)) return Reply(request, status);
  const auto work = [this, request](const api::Call& call) {
    return Answer(request, call, /*is_brief=*/false);
  };
  Submit(request.view().size(), work,
         [this, request](const absl::Status& outcome) { Reply(request, outcome); });
}

void Conversation::OnWriteDone(bool ok) {
  const Lock lock(mutex_);
  writing_since_.reset();
  reply_.Clear();
  reply_bytes_.Release();
  if (!ok) return Close(absl::CancelledError("the client has gone"));
  if (phase_ == Phase::kLeaving) return Close(why_leaving_);
  if (house_.draining) return Leave(absl::UnavailableError(kStopping));
  Read();
}

void Conversation::LookIn(Clock::time_point now) {
  PooledCall::LookIn(now);
  const Lock lock(mutex_);
  if (phase_ != Phase::kReading) return;
  if (house_.draining) return Leave(absl::UnavailableError(kStopping));
  if (now - reading_since_ > std::chrono::seconds(house_.options.idle_seconds))
    Leave(absl::DeadlineExceededError(
        "the session was idle for too long; restore its farewell in a new one"));
}

void Conversation::Read() {
  phase_ = Phase::kReading;
  reading_since_ = Clock::now();
  StartRead(&received_);
}

void Conversation::Reply(const Bytes& request, const absl::Status& status) {
  ++house_.metrics.session_commands[static_cast<size_t>(status.code())];
  if (!status.ok()) {
    reply_ = Refusal(request, status);
    reply_bytes_.Release();
  }
  Write();
}

void Conversation::Leave(const absl::Status& why) {
  phase_ = Phase::kLeaving;
  why_leaving_ = why;
  reply_ = Farewell();
  Write();
}

void Conversation::Write() {
  writing_since_ = Clock::now();
  StartWrite(&reply_);
}

void Conversation::Close(const absl::Status& status) {
  phase_ = Phase::kClosed;
  Forget();
  reply_.Clear();
  reply_bytes_.Release();
  held_bytes_.Release();
  place_.Release();
  End(status);
}

}  // namespace polyrules::rpc
