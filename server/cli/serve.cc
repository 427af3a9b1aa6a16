#include <csignal>

#include "server/cli/commands.h"
#include "server/cli/io.h"
#include "server/grpc/server.h"

namespace polyrules::cli {

absl::Status Serve(const rpc::Address& address, const api::Limits& limits) {
  // Blocked before any thread starts, so that only sigwait receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  const auto server = rpc::Server::Start(address, limits);
  if (!server.ok()) return server.status();
  absl::Status announced = Print("listening on " + (*server)->address().ToString() + "\n");
  int received = 0;
  if (announced.ok()) sigwait(&stop_signals, &received);
  return announced;
}

}  // namespace polyrules::cli
