#pragma once

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "server/grpc/options.h"

namespace polyrules::rpc {

// Every service, with reflection, health checks and metrics, answering on threads of its own.
class Server {
 public:
  // Port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);

  // Drains: refuses new calls, sends each session its farewell, and lets running calls finish for a
  // while before it ends them.
  virtual ~Server() = default;

  // With the ports that were picked.
  virtual const Address& address() const = 0;
  virtual std::optional<Address> metrics_address() const = 0;
};

}  // namespace polyrules::rpc
