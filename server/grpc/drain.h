#pragma once

#include <cstdint>

#include "grpcpp/server.h"
#include "server/grpc/server_state.h"

namespace polyrules::rpc {

// Stops a server that listens on `port`, once its clients have left or the drain time has passed.
void Drain(grpc::Server& server, uint16_t port, ServerState& state);

}  // namespace polyrules::rpc
