// Who has made a call, whatever its transport.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/platform/sockets.h"
#include "server/pool/client.h"
#include "server/security/secrets.h"

namespace polyrules::rpc {

struct Caller {
  std::string connection;  // Named as gRPC does, such as "ipv4:127.0.0.1:4000".
  std::optional<std::string_view> authorization;
  std::string certificate_subject;
};

// The account is the first of these that tells clients apart: the token, the certificate, the host.
pool::Client ClientOf(const Caller& caller, const TokenAuthenticator& authenticator);

// Reads the name of a connection.
platform::Peer ReadPeer(const std::string& name);

}  // namespace polyrules::rpc
