#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "server/api/rpc/rpcs.h"
#include "server/grpc/client.h"

namespace polyrules::cli {

// Answers requests in this process, or by asking a server.
class Backend {
 public:
  static absl::StatusOr<Backend> Open(const std::optional<rpc::Address>& server,
                                      const rpc::ClientSecurity& security,
                                      const api::Limits& limits) {
    Backend backend;
    backend.limits_ = limits;
    if (!server) return backend;
    absl::StatusOr<rpc::Connection> connection = rpc::Connection::Open(*server, security);
    if (!connection.ok()) return connection.status();
    backend.client_.emplace(*std::move(connection));
    return backend;
  }

  // `function` is one of server/api/rpc/rpcs.h.
  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(absl::StatusOr<Response> (*function)(const Request&,
                                                                     const api::Call&),
                                const Request& request,
                                const std::function<bool()>& cancelled = {}) const {
    if (!client_) return function(request, {.limits = limits_, .cancelled = cancelled});
    Response response;
    absl::Status status = client_->Call(request, response, cancelled);
    if (!status.ok()) return status;
    return response;
  }

  absl::Status Watch(const v1::SimulateRequest& simulation, const std::function<bool()>& cancelled,
                     const std::function<void(const v1::SimulateResponse&)>& report) const {
    v1::WatchSimulationRequest request;
    *request.mutable_simulation() = simulation;
    if (!client_) {
      return api::WatchSimulation(request, {.limits = limits_, .cancelled = cancelled},
                                  [&](const auto& response) { report(response.so_far()); });
    }
    v1::WatchSimulationResponse response;
    return client_->Call(request, response, cancelled, [&] { report(response.so_far()); });
  }

  // This process's own.
  const api::Limits& limits() const { return limits_; }

 private:
  api::Limits limits_;
  std::optional<rpc::Client> client_;
};

}  // namespace polyrules::cli
