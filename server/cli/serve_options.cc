

#include "server/cli/commands.h"
#include "server/cli/options.h"

namespace polyrules::cli {
namespace {

constexpr uint64_t kMostOfAnything = 1'000'000;
constexpr uint64_t kMostThreads = 4096;
constexpr uint64_t kMostSeconds = 1'000'000'000;

void AddSecurity(CLI::App& command, rpc::ServerSecurity& security) {
  const auto add = [&](const std::string& name, std::string& file, const std::string& help) {
    AddFile(command, name, help, file)->group("Security");
  };
  add("--tls-cert", security.certificate, "The server's certificate chain, in PEM");
  add("--tls-key", security.key, "Its private key");
  add("--tls-client-ca", security.client_ca,
      "Admit only clients whose certificates these have signed");
  add("--token-file", security.token_file,
      "Admit only calls with one of these bearer tokens, one a line");
  command.add_flag("--insecure", security.insecure, "Listen beyond loopback without those")
      ->group("Security");
}

void AddCapacity(CLI::App& command, rpc::ServerOptions& options) {
  const auto add = [&](const std::string& name, const std::string& help, uint64_t& value,
                       uint64_t least, uint64_t most) {
    AddNumber(
        command, name, help, [&value](uint64_t given) { value = given; }, least, most)
        ->default_str(std::to_string(value))
        ->group("Capacity");
  };
  add("--workers", "Threads that compute at once; 0 is one a core", options.workers, 0,
      kMostThreads);
  add("--max-queue", "Calls that wait to start", options.queue, 1, kMostOfAnything);
  add("--max-long-calls", "Calls that share the workers; more wait", options.long_calls, 1,
      kMostThreads);
  add("--max-memory-bytes", "For calls to work in; 0 is half of the machine's or its cgroup's",
      options.memory_bytes, 0, uint64_t{1} << 50);
  add("--max-sessions", "Open sessions", options.sessions, 0, kMostOfAnything);
  add("--max-buffer-bytes", "Queued requests, unread replies and large sessions",
      options.buffer_bytes, 1, uint64_t{1} << 50);
  add("--idle-seconds", "Until an idle session gets its farewell", options.idle_seconds, 1,
      kMostSeconds);
  add("--stall-seconds", "Until a call whose reply isn't read is ended", options.stall_seconds, 1,
      kMostSeconds);
  add("--drain-seconds", "For running calls and farewells, after SIGTERM", options.drain_seconds, 0,
      kMostSeconds);
}

}  // namespace

void AddServe(CLI::App& app, Arguments& args) {
  rpc::ServerOptions& options = args.serve;
  CLI::App& command = *app.add_subcommand("serve", "Answer gRPC calls until SIGINT or SIGTERM");
  command.callback([&args] {
    args.serve.limits = args.limits;
    args.run = [&args](const Backend&) { return Serve(args.serve); };
  });
  AddOption(command, "--listen", "Port 0 picks a free one", rpc::ReadAddress,
            [&options](const rpc::Address& address) { options.address = address; })
      ->type_name("HOST:PORT")
      ->default_str(options.address.ToString());
  AddOption(command, "--metrics", "Offer Prometheus metrics there, at /metrics", rpc::ReadAddress,
            [&options](const rpc::Address& address) { options.metrics = address; })
      ->type_name("HOST:PORT");
  AddChoice<rpc::LogLevel>(command, "--log-level", "Debug logs every call",
                           {{"info", rpc::LogLevel::kInfo},
                            {"warning", rpc::LogLevel::kWarning},
                            {"debug", rpc::LogLevel::kDebug}},
                           [&options](rpc::LogLevel level) { options.log_level = level; });
  AddSecurity(command, options.security);
  AddCapacity(command, options);
  AddLimits(command, args.limits);
}

}  // namespace polyrules::cli
