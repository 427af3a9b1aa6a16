#pragma once

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "server/runtime/options.h"

namespace polyrules::rpc {

// gRPC, HTTP and metrics, as the options ask, over one pool of workers.
class Server {
 public:
  // Port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);

  // Drains: sends clients elsewhere, sends each session its farewell, and waits a while for calls
  // to finish and clients to leave.
  virtual ~Server() = default;

  // With the ports that were picked.
  struct Addresses {
    std::optional<Address> grpc;
    std::optional<Address> http;
    std::optional<Address> metrics;
  };
  virtual const Addresses& addresses() const = 0;
};

}  // namespace polyrules::rpc
