#include "server/grpc/lockstep_stream.h"

#include <chrono>

namespace polyrules::rpc {
namespace {

constexpr char kStopping[] = "the server is stopping; restore the farewell on another";

}  // namespace

LockstepStream::LockstepStream(const Route& route, grpc::CallbackServerContext& context)
    : PooledCall(route, context, Clock::now()),
      contents_bytes_(state_.buffers, peer_),
      reply_bytes_(state_.buffers, peer_),
      session_slot_(state_.sessions, peer_) {}

LockstepStream* LockstepStream::Start() {
  state_.watchdog.Add(shared_from_this());
  const Lock lock(mutex_);
  absl::Status admitted = AdmitCall(route_, context_);
  if (admitted.ok()) admitted = session_slot_.Resize(1);
  admitted.ok() ? Read() : Close(admitted);
  return this;
}

void LockstepStream::OnReadDone(bool ok) {
  const Lock lock(mutex_);
  if (phase_ != StreamPhase::kReading) return;
  if (!ok)
    return Close(context_.IsCancelled() ? absl::CancelledError("the call was cancelled")
                                        : absl::OkStatus());
  phase_ = StreamPhase::kAnswering;
  const ReceivedBytes request(received_);
  received_.Clear();
  const absl::Status status =
      CatchExceptions([&] { return Answer(request, state_.inline_call, /*is_inline=*/true); });
  if (!absl::IsResourceExhausted(status)) return Reply(request, status);
  const auto work = [this, request](const api::Call& call) {
    return Answer(request, call, /*is_inline=*/false);
  };
  Submit(request.view().size(), work,
         [this, request](const absl::Status& outcome) { Reply(request, outcome); });
}

void LockstepStream::OnWriteDone(bool ok) {
  const Lock lock(mutex_);
  writing_since_.reset();
  reply_.Clear();
  reply_bytes_.Release();
  if (!ok) return Close(absl::CancelledError("the client has gone"));
  if (phase_ == StreamPhase::kSendingFarewell) return Close(final_status_);
  if (state_.draining) return SendFarewell(absl::UnavailableError(kStopping));
  Read();
}

void LockstepStream::CheckTimeouts(Clock::time_point now) {
  PooledCall::CheckTimeouts(now);
  const Lock lock(mutex_);
  if (phase_ != StreamPhase::kReading) return;
  if (state_.draining) return SendFarewell(absl::UnavailableError(kStopping));
  if (now - reading_since_ > std::chrono::seconds(state_.options.idle_seconds))
    SendFarewell(absl::DeadlineExceededError(
        "the session was idle for too long; restore its farewell in a new one"));
}

void LockstepStream::Read() {
  phase_ = StreamPhase::kReading;
  reading_since_ = Clock::now();
  StartRead(&received_);
}

void LockstepStream::Reply(const ReceivedBytes& request, const absl::Status& status) {
  ++state_.metrics.session_commands[static_cast<size_t>(status.code())];
  if (!status.ok()) {
    reply_ = ErrorReply(request, status);
    reply_bytes_.Release();
  }
  Write();
}

void LockstepStream::SendFarewell(const absl::Status& status) {
  phase_ = StreamPhase::kSendingFarewell;
  final_status_ = status;
  reply_ = Farewell();
  Write();
}

void LockstepStream::Write() {
  writing_since_ = Clock::now();
  StartWrite(&reply_);
}

void LockstepStream::Close(const absl::Status& status) {
  phase_ = StreamPhase::kClosed;
  DropContents();
  reply_.Clear();
  reply_bytes_.Release();
  contents_bytes_.Release();
  session_slot_.Release();
  End(status);
}

}  // namespace polyrules::rpc
