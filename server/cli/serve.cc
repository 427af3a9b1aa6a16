#include <sys/resource.h>

#include <csignal>

#include "server/cli/commands.h"
#include "server/server.h"

namespace polyrules::cli {
namespace {

// The usual soft limit is too low for a thousand connections.
void AllowManyFiles() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

using Addresses = rpc::Server::Addresses;

absl::Status RunUntilStopped(const rpc::ServerOptions& options,
                             std::string (*announce)(const Addresses&)) {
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
  absl::Status announced = Print(announce((*server)->addresses()));
  int received = 0;
  if (announced.ok()) sigwait(&stop_signals, &received);
  return announced;
}

}  // namespace

absl::Status Serve(const rpc::ServerOptions& options) {
  const rpc::HttpOptions& http = options.http;
  if (!http.address && !(http.hosts.empty() && http.origins.empty()))
    return absl::InvalidArgumentError("--allow-host and --allow-origin need --http");
  return RunUntilStopped(options, [](const Addresses& addresses) {
    std::string lines;
    if (addresses.grpc) lines += "listening on " + addresses.grpc->ToString() + "\n";
    if (addresses.metrics) lines += "metrics on " + addresses.metrics->ToString() + "\n";
    if (addresses.http) lines += "http on " + addresses.http->ToString() + "\n";
    return lines;
  });
}

absl::Status ServePage(uint16_t port, const api::Limits& limits) {
  absl::Status status = RunUntilStopped(
      {.address = std::nullopt,
       .http = {.address = rpc::Address{.port = port}},
       .limits = limits,
       .drain_seconds = 0,
       .log_level = rpc::LogLevel::kWarning},
      [](const Addresses& addresses) {
        return "The page is at http://" + addresses.http.value_or(rpc::Address()).ToString() +
               "/ until you press Ctrl-C.\n";
      });
  if (!absl::IsUnavailable(status)) return status;
  return absl::UnavailableError(std::string(status.message()) + "; --port picks another");
}

}  // namespace polyrules::cli
