#include <sys/resource.h>

#include <csignal>

#include "server/cli/commands.h"
#include "server/grpc/server.h"

namespace polyrules::cli {
namespace {

// The usual soft limit is too low for a thousand connections.
void AllowManyFiles() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace

absl::Status Serve(const rpc::ServerOptions& options) {
  // Blocked before any thread starts, so that only sigwait receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // The reader of the log may go away.
  std::signal(SIGPIPE, SIG_IGN);
  AllowManyFiles();

  const auto server = rpc::Server::Start(options);
  if (!server.ok()) return server.status();
  std::string lines = "listening on " + (*server)->address().ToString() + "\n";
  if (const auto metrics = (*server)->metrics_address())
    lines += "metrics on " + metrics->ToString() + "\n";
  absl::Status announced = Print(lines);
  int received = 0;
  if (announced.ok()) sigwait(&stop_signals, &received);
  return announced;
}

}  // namespace polyrules::cli
