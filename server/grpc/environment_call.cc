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

class EnvironmentCall final : public LockstepStream {
 public:
  using LockstepStream::LockstepStream;

 private:
  uint64_t MostRequestBytes(const api::Call& call, bool is_inline) const override {
    return is_inline ? std::min(state_.options.limits.request_bytes, kInlineRequestBytes)
                     : call.limits.request_bytes;
  }

  absl::Status Answer(std::string_view bytes, const api::Call& call, bool is_inline) override {
    api::Call widened = call;
    widened.limits.request_bytes = MostRequestBytes(call, is_inline);
    v1::EnvironmentRequest request;
    absl::Status status = api::ParseWire(bytes, widened.limits, request);
    if (!status.ok()) return status;
    if (is_inline && !environments_.IsQuick(request))
      return absl::ResourceExhaustedError("it needs the pool");
    v1::EnvironmentResponse other;
    v1::EnvironmentResponse& response = request.has_step() ? step_response_ : other;
    status = environments_.Answer(request, widened, response);
    if (!status.ok()) return status;
    reply_ = Serialize(response);
    if (response.has_spaces()) step_response_.Clear();
    // The batch has reserved room for its transitions, so no step is taken and then refused.
    return response.has_snapshot() || response.has_texts() ? reply_bytes_.Resize(reply_.Length())
                                                           : status;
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

  api::Environments environments_{[this](size_t bytes) { return contents_bytes_.Resize(bytes); }};
  v1::EnvironmentResponse step_response_;  // Kept for its buffers.
};

}  // namespace

BidiReactor* StartEnvironment(const Route& route, grpc::CallbackServerContext& context) {
  return std::make_shared<EnvironmentCall>(route, context)->Start();
}

}  // namespace polyrules::rpc
