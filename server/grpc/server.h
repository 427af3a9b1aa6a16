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

  // Drains: sends clients elsewhere, sends each session its farewell, and waits a while for calls
  // to finish and clients to leave.
  virtual ~Server() = default;

  // With the ports that were picked.
  virtual const Address& address() const = 0;
  virtual std::optional<Address> metrics_address() const = 0;
};

}  // namespace polyrules::rpc
