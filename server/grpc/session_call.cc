

#include "server/api/scratch_arena.h"
#include "server/api/session/session.h"
#include "server/api/wire.h"
#include "server/grpc/calls.h"
#include "server/grpc/pooled_call.h"

namespace polyrules::rpc {
namespace {

// It reads a command, answers it, and reads the next only once the answer is on its way. So a
// client that doesn't read holds one reply, and is slowed by gRPC's flow control.
class SessionCall final
    : public PooledCall<grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>> {
 public:
  SessionCall(const Door& door, grpc::CallbackServerContext& context)
      : PooledCall(door, context, Clock::now()),
        place_(house_.sessions, client_),
        world_bytes_(house_.buffers, client_),
        reply_bytes_(house_.buffers, client_),
        session_([this](size_t bytes) { return Reserve(bytes); }) {}

  void Start() {
    const Lock lock(mutex_);
    absl::Status admitted = house_.Admit(context_);
    if (admitted.ok()) admitted = place_.Resize(1);
    if (!admitted.ok()) return Close(admitted);
    Read();
  }

  void OnReadDone(bool ok) override {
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

  void OnWriteDone(bool ok) override {
    const Lock lock(mutex_);
    writing_since_.reset();
    reply_.Clear();
    reply_bytes_.Release();
    if (!ok) return Close(absl::CancelledError("the client has gone"));
    if (phase_ == Phase::kLeaving) return Close(why_leaving_);
    if (house_.draining) return Leave(absl::UnavailableError(kStopping));
    Read();
  }

  void LookIn(Clock::time_point now) override {
    PooledCall::LookIn(now);
    const Lock lock(mutex_);
    if (phase_ != Phase::kReading) return;
    if (house_.draining) return Leave(absl::UnavailableError(kStopping));
    if (now - reading_since_ > std::chrono::seconds(house_.options.idle_seconds)) {
      Leave(absl::DeadlineExceededError(
          "the session was idle for too long; restore its farewell in a new one"));
    }
  }

 private:
  enum class Phase : uint8_t { kAnswering, kReading, kLeaving, kClosed };
  static constexpr char kStopping[] = "the server is stopping; restore the farewell on another";

  void Read() {
    phase_ = Phase::kReading;
    reading_since_ = Clock::now();
    StartRead(&received_);
  }

  // A command takes effect only once there is room for its reply too.
  absl::Status Reserve(size_t world_bytes) {
    const absl::Status held = House::Hold(draft_->ByteSizeLong(), reply_bytes_);
    return held.ok() ? House::Hold(world_bytes, world_bytes_) : held;
  }

  absl::Status Answer(const Bytes& bytes, const api::Call& call, bool is_brief) {
    api::ScratchArena arena;
    auto& request = arena.Make<v1::SessionRequest>();
    absl::Status status = api::ParseWire(bytes.view(), call.limits, request);
    if (!status.ok()) return status;
    if (is_brief && request.has_odds()) return absl::ResourceExhaustedError("odds are never brief");
    auto& response = arena.Make<v1::SessionResponse>();
    draft_ = &response;
    status = session_.Answer(request, call, response);
    if (!status.ok()) return status;
    reply_ = Serialize(response);
    return House::Hold(reply_.Length(), reply_bytes_);
  }

  void Reply(const Bytes& request, const absl::Status& status) {
    ++house_.metrics.session_commands[static_cast<size_t>(status.code())];
    if (!status.ok()) {
      v1::SessionResponse response;
      api::CopyLabels(request.view(), response);
      api::WriteError(status, response);
      reply_ = Serialize(response);
      reply_bytes_.Release();
    }
    Write();
  }

  void Leave(const absl::Status& why) {
    phase_ = Phase::kLeaving;
    why_leaving_ = why;
    v1::SessionResponse response;
    session_.SaveAll(*response.mutable_farewell());
    reply_ = Serialize(response);
    Write();
  }

  void Write() {
    writing_since_ = Clock::now();
    StartWrite(&reply_);
  }

  void Close(const absl::Status& status) {
    phase_ = Phase::kClosed;
    session_ = api::Session();
    reply_.Clear();
    reply_bytes_.Release();
    world_bytes_.Release();
    place_.Release();
    End(status);
  }

  pool::Quota::Lease place_;
  pool::Quota::Lease world_bytes_;
  pool::Quota::Lease reply_bytes_;
  const v1::SessionResponse* draft_ = nullptr;  // While a command is being answered.
  api::Session session_;  // The pool has it to itself while a command is there.
  Phase phase_ = Phase::kAnswering;
  Clock::time_point reading_since_;
  absl::Status why_leaving_;
  grpc::ByteBuffer received_;
  grpc::ByteBuffer reply_;
};

}  // namespace

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* StartSession(
    const Door& door, grpc::CallbackServerContext& context) {
  const auto call = std::make_shared<SessionCall>(door, context);
  door.house.Watch(call);
  call->Start();
  return call.get();
}

}  // namespace polyrules::rpc
