#pragma once

#include <memory>

#include "server/runtime/listener.h"
#include "server/runtime/server_state.h"

namespace polyrules::http {

// Every unary RPC by the Connect protocol, and the page.
std::unique_ptr<rpc::Listener> MakeListener(rpc::ServerState& state);

}  // namespace polyrules::http
