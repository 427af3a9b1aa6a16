#ifndef POLYRULES_SERVER_GRPC_SERVER_H_
#define POLYRULES_SERVER_GRPC_SERVER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/api/limits.h"
#include "server/grpc/address.h"

namespace polyrules::rpc {

// The service Rules with reflection and health checks, answering on threads of its own.
class Server {
 public:
  // Port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Address& address,
                                                       const api::Limits& limits);

  // Gives running calls a moment to finish, and then cancels them.
  virtual ~Server() = default;

  // With the port that was picked.
  virtual const Address& address() const = 0;
};

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_SERVER_H_
