// How a client reaches a server.

#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/security/address.h"

namespace grpc {
class Channel;
class ChannelArguments;
class ClientContext;
class Status;
}  // namespace grpc

namespace polyrules::rpc {

// The names of files, each of which may be empty.
struct ClientSecurity {
  bool tls = false;  // It is implied by any of the next three.
  std::string ca;    // Default: the system's.
  std::string certificate;
  std::string key;
  std::string token_file;
  bool insecure = false;  // Lets a token travel in the clear beyond loopback.
};

// The settings of our clients' channels, but for balancing.
grpc::ChannelArguments ClientArguments();

// Calls fail with UNAVAILABLE if no server is there; they don't wait for one. A name with several
// addresses is served by each in turn.
class Connection {
 public:
  Connection() = default;
  // For a channel with settings of its own, and no token.
  explicit Connection(std::shared_ptr<grpc::Channel> channel) : channel_(std::move(channel)) {}
  // Each has sockets of its own. An error names the file at fault.
  static absl::StatusOr<Connection> Open(const Address& address,
                                         const ClientSecurity& security = {});

  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }
  // Adds the token, if there is one.
  void Authorize(grpc::ClientContext& context) const;
  // How a call ended. UNAVAILABLE names the address.
  absl::Status ToStatus(const grpc::Status& status) const;

 private:
  Address address_;
  std::shared_ptr<grpc::Channel> channel_;
  std::string authorization_;
};

}  // namespace polyrules::rpc
