#pragma once

#include <map>
#include <string>

#include "server/platform/sockets.h"
#include "server/security/address.h"
#include "server/security/secrets.h"

namespace polyrules::rpc {

// The contents of ServerSecurity's files. With no key there is no TLS.
struct ServerTls {
  TlsIdentity identity;
  std::string client_authorities;
};

// One transport of a server, answering on threads of its own. It stops in the order of these steps.
class Listener {
 public:
  virtual ~Listener() = default;

  // Port 0 picks a free one. Returns the address that it got.
  virtual absl::StatusOr<Address> Listen(Address address, const ServerTls& tls) = 0;
  // Sends clients elsewhere, and goes on with the calls that have begun.
  virtual void StopAccepting() = 0;
  // Those that are still connected, each with the descriptor of its socket.
  virtual std::map<platform::Peer, int> Clients() = 0;
  // Cuts them off, and waits for their calls.
  virtual void Close() = 0;
};

}  // namespace polyrules::rpc
