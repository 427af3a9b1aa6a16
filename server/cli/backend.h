#ifndef POLYRULES_SERVER_CLI_BACKEND_H_
#define POLYRULES_SERVER_CLI_BACKEND_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "server/api/rules.h"
#include "server/grpc/client.h"

namespace polyrules::cli {

// Answers requests in this process, or by asking a server.
class Backend {
 public:
  Backend(const std::optional<rpc::Address>& server, const api::Limits& limits) : limits_(limits) {
    if (server) client_.emplace(*server);
  }

  // `function` is one of server/api/rules.h.
  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(absl::StatusOr<Response> (*function)(const Request&,
                                                                     const api::Call&),
                                const Request& request,
                                const std::function<bool()>& cancelled = {}) const {
    if (!client_) return function(request, {.limits = limits_, .cancelled = cancelled});
    Response response;
    const absl::Status status = client_->Call(request, response, cancelled);
    if (!status.ok()) return status;
    return response;
  }

  absl::StatusOr<uint64_t> MostTrials() const {
    return client_ ? client_->MostTrials() : limits_.trials;
  }

  // This process's own.
  const api::Limits& limits() const { return limits_; }

 private:
  api::Limits limits_;
  std::optional<rpc::Client> client_;
};

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_BACKEND_H_
