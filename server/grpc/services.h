#pragma once

#include <map>
#include <memory>
#include <string>

#include "grpcpp/server_builder.h"
#include "server/runtime/server_state.h"

namespace polyrules::rpc {

// Shared, because a unique_ptr needs the definition of grpc::Service, which no public header has.
using ServicesByName = std::map<std::string, std::shared_ptr<grpc::Service>>;

// Every service of the schema. Their methods take and give raw bytes, so that a request that can't
// be parsed gets a proper error, and large ones are parsed on the pool.
ServicesByName MakeServices(ServerState& state);

}  // namespace polyrules::rpc
