// The RPCs that keep state from one command to the next.

#include <cstdint>

#include "cpp/given_limits.h"
#include "cpp/local_call.h"
#include "polyrules/polyrules.h"
#include "server/api/read/wire.h"
#include "server/api/rpc/environments.h"
#include "server/api/rpc/session.h"

namespace polyrules {
namespace {

template <typename Request, typename Answerer>
absl::StatusOr<ResponseTo<Request>> RunCommand(Answerer& answerer, const Request& command,
                                               const api::Limits& limits,
                                               const CallOptions& options) {
  ResponseTo<Request> response;
  absl::Status status =
      cpp::RunLocally(command, limits, options, [&](std::string_view wire, const api::Call& call) {
        Request checked;
        const absl::Status parsed = api::ParseWire(wire, limits, checked);
        return parsed.ok() ? answerer.Answer(checked, call, response) : parsed;
      });
  if (!status.ok()) return status;
  return response;
}

}  // namespace

struct Session::State {
  api::Limits limits;
  api::Session worlds;
};

Session::Session(const Rules& rules) : state_(std::make_unique<State>()) {
  state_->limits = cpp::WithDefaults(rules.limits());
}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

absl::StatusOr<v1::SessionResponse> Session::Call(const v1::SessionRequest& command,
                                                  const CallOptions& options) {
  return RunCommand(state_->worlds, command, state_->limits, options);
}

struct Environments::State {
  api::Environments batch;
};

Environments::Environments() : state_(std::make_unique<State>()) {}
Environments::Environments(Environments&&) noexcept = default;
Environments& Environments::operator=(Environments&&) noexcept = default;
Environments::~Environments() = default;

absl::StatusOr<v1::EnvironmentResponse> Environments::Call(const v1::EnvironmentRequest& command,
                                                           const CallOptions& options) {
  constexpr api::Limits kMachineLimits{.request_bytes = INT32_MAX, .session_bytes = UINT64_MAX};
  return RunCommand(state_->batch, command, kMachineLimits, options);
}

}  // namespace polyrules
