// Who has made a call.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grpcpp/server_context.h"
#include "server/platform/sockets.h"
#include "server/pool/client.h"
#include "server/security/secrets.h"

namespace polyrules::rpc {

// The header "authorization".
std::optional<std::string_view> AuthorizationOf(const grpc::CallbackServerContext& context);

// The account is the first of these that tells clients apart: the token, the certificate, the host.
pool::Client ClientOf(const grpc::CallbackServerContext& context,
                      const TokenAuthenticator& authenticator);

// Reads gRPC's name for a connection, such as "ipv4:127.0.0.1:4000".
platform::Peer ReadPeer(const std::string& name);

}  // namespace polyrules::rpc
