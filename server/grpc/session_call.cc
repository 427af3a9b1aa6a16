#include <memory>

#include "server/api/scratch_arena.h"
#include "server/api/session/session.h"
#include "server/api/wire.h"
#include "server/grpc/calls.h"
#include "server/grpc/conversation.h"

namespace polyrules::rpc {
namespace {

class SessionCall final : public Conversation {
 public:
  using Conversation::Conversation;

 private:
  // A command takes effect only once there is room for its reply too.
  absl::Status Reserve(size_t world_bytes) {
    const absl::Status held = House::Hold(draft_->ByteSizeLong(), reply_bytes_);
    return held.ok() ? House::Hold(world_bytes, held_bytes_) : held;
  }

  absl::Status Answer(const Bytes& bytes, const api::Call& call, bool is_brief) override {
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

  grpc::ByteBuffer Refusal(const Bytes& request, const absl::Status& status) const override {
    v1::SessionResponse response;
    api::CopyLabels(request.view(), response);
    api::WriteError(status, *response.mutable_error());
    return Serialize(response);
  }

  grpc::ByteBuffer Farewell() const override {
    v1::SessionResponse response;
    session_.SaveAll(*response.mutable_farewell());
    return Serialize(response);
  }

  void Forget() override { session_ = api::Session(); }

  const v1::SessionResponse* draft_ = nullptr;  // While a command is being answered.
  api::Session session_{[this](size_t bytes) { return Reserve(bytes); }};
};

}  // namespace

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* StartSession(
    const Door& door, grpc::CallbackServerContext& context) {
  return std::make_shared<SessionCall>(door, context)->Start();
}

}  // namespace polyrules::rpc
