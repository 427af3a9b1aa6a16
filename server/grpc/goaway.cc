#include "server/grpc/goaway.h"

#include <future>
#include <memory>

#include "grpcpp/alarm.h"

// What a grpc_server is. gRPC exports these two, for its own tests of draining, but installs no
// header for them. A release without them fails to link.
namespace grpc_core {
class Server {
 public:
  void StopListening();
  void SendGoaways();
};
}  // namespace grpc_core

namespace polyrules::rpc {

void StopAccepting(grpc::Server& server) {
  const auto stopped = std::make_shared<std::promise<void>>();
  // They need gRPC's execution context, which an alarm's callback has.
  grpc::Alarm alarm;
  alarm.Set(std::chrono::system_clock::now(), [&server, stopped](bool /*ok*/) {
    auto& core = *reinterpret_cast<grpc_core::Server*>(server.c_server());
    core.StopListening();
    core.SendGoaways();
    stopped->set_value();
  });
  stopped->get_future().wait();
}

}  // namespace polyrules::rpc
