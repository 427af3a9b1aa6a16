#pragma once

#include <string>
#include <vector>

#include "grpcpp/generic/async_generic_service.h"
#include "server/runtime/server_state.h"

namespace polyrules::rpc {

// Health checks and reflection, which need no token, and the refusal of unknown methods. gRPC's own
// lack reflection v1, can't bound a gzipped request, and keep their streams open through a drain.
class StandardServices final : public grpc::CallbackGenericService {
 public:
  // `services` are the names of the others.
  StandardServices(ServerState& state, std::vector<std::string> services);

  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* context) override;

 private:
  ServerState& state_;
  std::vector<std::string> services_;
};

}  // namespace polyrules::rpc
