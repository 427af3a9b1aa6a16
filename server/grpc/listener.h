#pragma once

#include <memory>

#include "server/runtime/listener.h"
#include "server/runtime/server_state.h"

namespace polyrules::rpc {

// Every service, with reflection and health checks.
std::unique_ptr<Listener> MakeGrpcListener(ServerState& state);

}  // namespace polyrules::rpc
