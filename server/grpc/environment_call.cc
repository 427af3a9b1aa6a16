#include <algorithm>
#include <memory>

#include "server/api/read/wire.h"
#include "server/api/rpc/environments.h"
#include "server/api/rpc/session.h"
#include "server/grpc/lockstep_stream.h"

namespace polyrules::rpc {
namespace {

// More than the moves of any step that runs inline.
constexpr uint64_t kInlineRequestBytes = 16 << 10;

api::Call InlineCallForMoves(const ServerState& state) {
  api::Call call = state.inline_call;
  call.limits.request_bytes = std::min(state.options.limits.request_bytes, kInlineRequestBytes);
  return call;
}

class EnvironmentCall final : public LockstepStream {
 public:
  using LockstepStream::LockstepStream;

 private:
  const api::Call& InlineCall() const override { return inline_call_; }

  absl::Status Answer(std::string_view bytes, const api::Call& call, bool is_inline) override {
    v1::EnvironmentRequest request;
    absl::Status status = api::ParseWire(bytes, call.limits, request);
    if (!status.ok()) return status;
    if (is_inline && !environments_.IsQuick(request))
      return absl::ResourceExhaustedError("it needs the pool");
    v1::EnvironmentResponse other;
    v1::EnvironmentResponse& response = request.has_step() ? step_response_ : other;
    status = environments_.Answer(request, call, response);
    if (!status.ok()) return status;
    reply_ = Serialize(response);
    if (response.has_spaces()) step_response_.Clear();
    // The batch has reserved room for its transitions, so no step is taken and then refused.
    const bool is_large =
        response.has_snapshot() || response.has_texts() || response.has_outcomes();
    return is_large ? reply_bytes_.Resize(reply_.Length()) : status;
  }

  grpc::ByteBuffer ErrorReply(std::string_view /*request*/,
                              const absl::Status& status) const override {
    v1::EnvironmentResponse response;
    api::WriteError(status, *response.mutable_error());
    return Serialize(response);
  }

  grpc::ByteBuffer Farewell() const override {
    v1::EnvironmentResponse response;
    environments_.Save(*response.mutable_farewell());
    return Serialize(response);
  }

  size_t CountContents() const override { return environments_.count(); }

  void DropContents() override {
    environments_ = api::Environments();
    step_response_.Clear();
  }

  const api::Call inline_call_ = InlineCallForMoves(state_);
  api::Environments environments_{[this](size_t bytes) { return contents_bytes_.Resize(bytes); }};
  v1::EnvironmentResponse step_response_;  // Kept for its buffers.
};

}  // namespace

BidiReactor* StartEnvironment(const Route& route, grpc::CallbackServerContext& context) {
  return std::make_shared<EnvironmentCall>(route, context)->Start();
}

}  // namespace polyrules::rpc
