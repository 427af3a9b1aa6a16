// Who has made a gRPC call.

#pragma once

#include <optional>
#include <string_view>

#include "grpcpp/server_context.h"
#include "server/runtime/identity.h"

namespace polyrules::rpc {

// The header "authorization".
std::optional<std::string_view> AuthorizationOf(const grpc::CallbackServerContext& context);

pool::Client ClientOf(const grpc::CallbackServerContext& context,
                      const TokenAuthenticator& authenticator);

}  // namespace polyrules::rpc
