#include "server/grpc/lockstep_stream.h"

#include <chrono>

namespace polyrules::rpc {
namespace {

constexpr char kStopping[] = "the server is stopping; restore the farewell on another";
// A client that sends commands ahead has begun to read by then.
constexpr std::chrono::milliseconds kPauseInCommands{250};
// For a farewell that is sent at the very end of a drain.
constexpr std::chrono::milliseconds kTimeToAnswer{400};

}  // namespace

LockstepStream::LockstepStream(const Route& route, grpc::CallbackServerContext& context)
    : PooledCall(route, context, Clock::now()),
      contents_bytes_(state_.buffers, client_),
      reply_bytes_(state_.buffers, client_),
      session_slot_(state_.sessions, client_) {}

LockstepStream* LockstepStream::Start() {
  state_.watchdog.Add(shared_from_this());
  const Lock lock(mutex_);
  absl::Status admitted = AdmitCall(route_, context_);
  if (admitted.ok() && state_.draining) admitted = StoppingError();
  if (admitted.ok()) admitted = session_slot_.Resize(1);
  admitted.ok() ? Read() : Close(admitted);
  return this;
}

void LockstepStream::OnReadDone(bool ok) {
  const Lock lock(mutex_);
  if (phase_ == StreamPhase::kClosed) return;
  if (ok) state_.uploads.CountArrival(client_.connection, received_.Length());
  if (phase_ != StreamPhase::kReading) {
    received_.Clear();
    last_heard_ = Clock::now();
    has_client_finished_ = !ok;
    return ok ? StartRead(&received_) : CheckFarewell(*last_heard_);
  }
  if (!ok)
    return Close(context_.IsCancelled() ? absl::CancelledError("the call was cancelled")
                                        : absl::OkStatus());
  phase_ = StreamPhase::kAnswering;
  const ReceivedRequest request(received_, state_.options.limits.request_bytes);
  received_.Clear();
  if (!request.status().ok()) return Reply(request, request.status());
  const absl::Status status =
      CatchExceptions([&] { return ReadAndAnswer(request, InlineCall(), /*is_inline=*/true); });
  if (!absl::IsResourceExhausted(status)) return Reply(request, status);
  const auto work = [this, request](const api::Call& call, pool::Job& /*job*/) {
    return ReadAndAnswer(request, call, /*is_inline=*/false);
  };
  Submit(request.held_bytes(), work,
         [this, request](const absl::Status& outcome) { Reply(request, outcome); });
}

absl::Status LockstepStream::ReadAndAnswer(const ReceivedRequest& request, const api::Call& call,
                                           bool is_inline) {
  return request.Read(call.limits.request_bytes,
                      [&](std::string_view bytes) { return Answer(bytes, call, is_inline); });
}

void LockstepStream::OnWriteDone(bool ok) {
  const Lock lock(mutex_);
  writing_since_.reset();
  reply_.Clear();
  reply_bytes_.Release();
  if (!ok) return Close(absl::CancelledError("the client has gone"));
  if (phase_ == StreamPhase::kSendingFarewell) {
    phase_ = StreamPhase::kAfterFarewell;
    waiting_since_ = Clock::now();
    contents_bytes_.Release();
    session_slot_.Release();
    return CheckFarewell(waiting_since_);
  }
  if (state_.draining) return SendFarewell(absl::UnavailableError(kStopping));
  Read();
}

void LockstepStream::CheckTimeouts(Clock::time_point now) {
  PooledCall::CheckTimeouts(now);
  const Lock lock(mutex_);
  if (phase_ == StreamPhase::kSendingFarewell || phase_ == StreamPhase::kAfterFarewell)
    return CheckFarewell(now);
  if (phase_ != StreamPhase::kReading) return;
  if (state_.draining) return SendFarewell(absl::UnavailableError(kStopping));
  if (now - waiting_since_ > std::chrono::seconds(state_.options.idle_seconds))
    SendFarewell(absl::DeadlineExceededError(
        "the session was idle for too long; restore its farewell in a new one"));
}

void LockstepStream::Read() {
  phase_ = StreamPhase::kReading;
  waiting_since_ = Clock::now();
  StartRead(&received_);
}

void LockstepStream::Reply(const ReceivedRequest& request, const absl::Status& status) {
  ++state_.metrics.session_commands[static_cast<size_t>(status.code())];
  if (!status.ok()) {
    reply_ = ErrorReply(request.Start(), status);
    reply_bytes_.Release();
  }
  writing_since_ = Clock::now();
  StartWrite(&reply_);
}

void LockstepStream::SendFarewell(const absl::Status& status) {
  const bool is_reading = phase_ == StreamPhase::kReading;
  phase_ = StreamPhase::kSendingFarewell;
  final_status_ = status;
  reply_ = Farewell();
  farewell_contents_ = CountContents();
  DropContents();
  waiting_since_ = Clock::now();
  if (!is_reading) StartRead(&received_);
  StartWrite(&reply_);
}

void LockstepStream::CheckFarewell(Clock::time_point now) {
  using std::chrono::seconds;
  const ServerOptions& options = state_.options;
  const Clock::duration waited = now - waiting_since_;
  if (phase_ == StreamPhase::kSendingFarewell) {
    // An idle client isn't reading, so its farewell waits for as long as nobody needs the room.
    if (!state_.draining && waited > seconds(options.stall_seconds) &&
        (state_.sessions.is_half_full() || state_.buffers.is_half_full()))
      context_.TryCancel();
  } else if (has_client_finished_ || (last_heard_ && now - *last_heard_ > kPauseInCommands)) {
    Close(final_status_, /*is_farewell_taken=*/true);
  } else if (state_.draining ? state_.is_past_drain_time && waited > kTimeToAnswer
                             : waited > seconds(options.idle_seconds)) {
    Close(final_status_);
  }
}

void LockstepStream::Close(const absl::Status& status, bool is_farewell_taken) {
  const size_t contents = farewell_contents_ + CountContents();
  if (contents > 0 && !status.ok() && state_.draining) {
    state_.farewells.Record(client_.connection, contents, is_farewell_taken);
  } else if (farewell_contents_ > 0 && !is_farewell_taken) {
    FarewellLedger::LogLoss(client_.connection, 1, contents, state_.log);
  }
  phase_ = StreamPhase::kClosed;
  DropContents();
  reply_.Clear();
  reply_bytes_.Release();
  contents_bytes_.Release();
  session_slot_.Release();
  End(status);
}

}  // namespace polyrules::rpc
