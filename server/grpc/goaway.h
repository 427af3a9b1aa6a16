#pragma once

#include "grpcpp/server.h"

namespace polyrules::rpc {

// Closes the listening socket and sends every connection a GOAWAY, but goes on answering the calls
// that were sent before it arrived. Server::Shutdown does the first two as well, but cancels those
// calls, and clients don't repeat a cancelled call.
void StopAccepting(grpc::Server& server);

}  // namespace polyrules::rpc
