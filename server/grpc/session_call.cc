#include <memory>

#include "server/api/read/wire.h"
#include "server/api/rpc/scratch_arena.h"
#include "server/api/rpc/session.h"
#include "server/grpc/lockstep_stream.h"

namespace polyrules::rpc {
namespace {

class SessionCall final : public LockstepStream {
 public:
  using LockstepStream::LockstepStream;

 private:
  // A command takes effect only once there is room for its reply too.
  absl::Status Reserve(size_t world_bytes) {
    const absl::Status held = reply_bytes_.Resize(pending_response_->ByteSizeLong());
    return held.ok() ? contents_bytes_.Resize(world_bytes) : held;
  }

  absl::Status Answer(std::string_view bytes, const api::Call& call, bool is_inline) override {
    api::ScratchArena arena;
    auto& request = arena.Make<v1::SessionRequest>();
    absl::Status status = api::ParseWire(bytes, call.limits, request);
    if (!status.ok()) return status;
    if (is_inline && request.has_odds()) return absl::ResourceExhaustedError("odds need the pool");
    auto& response = arena.Make<v1::SessionResponse>();
    pending_response_ = &response;
    status = session_.Answer(request, call, response);
    if (!status.ok()) return status;
    reply_ = Serialize(response);
    return reply_bytes_.Resize(reply_.Length());
  }

  grpc::ByteBuffer ErrorReply(std::string_view request, const absl::Status& status) const override {
    v1::SessionResponse response;
    api::CopyLabels(request, response);
    api::WriteError(status, *response.mutable_error());
    return Serialize(response);
  }

  grpc::ByteBuffer Farewell() const override {
    v1::SessionResponse response;
    session_.SaveAll(*response.mutable_farewell());
    return Serialize(response);
  }

  size_t CountContents() const override { return session_.worlds(); }
  void DropContents() override { session_ = api::Session(); }

  const v1::SessionResponse* pending_response_ = nullptr;  // While a command is being answered.
  api::Session session_{[this](size_t bytes) { return Reserve(bytes); }};
};

}  // namespace

BidiReactor* StartSession(const Route& route, grpc::CallbackServerContext& context) {
  return std::make_shared<SessionCall>(route, context)->Start();
}

}  // namespace polyrules::rpc
