#include <algorithm>
#include <memory>

#include "server/api/env/environments.h"
#include "server/api/session/session.h"
#include "server/api/wire.h"
#include "server/grpc/calls.h"
#include "server/grpc/conversation.h"

namespace polyrules::rpc {
namespace {

// More than the moves of any step that is brief.
constexpr uint64_t kBriefRequestBytes = 16 << 10;

class EnvironmentCall final : public Conversation {
 public:
  using Conversation::Conversation;

 private:
  absl::Status Answer(const Bytes& bytes, const api::Call& call, bool is_brief) override {
    api::Call widened = call;
    if (is_brief)
      widened.limits.request_bytes =
          std::min(house_.options.limits.request_bytes, kBriefRequestBytes);
    v1::EnvironmentRequest request;
    absl::Status status = api::ParseWire(bytes.view(), widened.limits, request);
    if (!status.ok()) return status;
    if (is_brief && !environments_.IsBrief(request))
      return absl::ResourceExhaustedError("it isn't brief");
    v1::EnvironmentResponse other;
    v1::EnvironmentResponse& response = request.has_step() ? of_steps_ : other;
    status = environments_.Answer(request, widened, response);
    if (!status.ok()) return status;
    reply_ = Serialize(response);
    if (response.has_spaces()) of_steps_.Clear();
    // The batch has reserved room for its transitions, so no step is taken and then refused.
    return response.has_snapshot() || response.has_texts()
               ? House::Hold(reply_.Length(), reply_bytes_)
               : status;
  }

  grpc::ByteBuffer Refusal(const Bytes& /*request*/, const absl::Status& status) const override {
    v1::EnvironmentResponse response;
    api::WriteError(status, *response.mutable_error());
    return Serialize(response);
  }

  grpc::ByteBuffer Farewell() const override {
    v1::EnvironmentResponse response;
    environments_.Save(*response.mutable_farewell());
    return Serialize(response);
  }

  void Forget() override {
    environments_ = api::Environments();
    of_steps_.Clear();
  }

  api::Environments environments_{[this](size_t bytes) { return House::Hold(bytes, held_bytes_); }};
  v1::EnvironmentResponse of_steps_;  // Kept for its buffers.
};

}  // namespace

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* StartEnvironments(
    const Door& door, grpc::CallbackServerContext& context) {
  return std::make_shared<EnvironmentCall>(door, context)->Start();
}

}  // namespace polyrules::rpc
