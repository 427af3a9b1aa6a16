#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/http/origin_policy.h"

namespace polyrules::cli {
namespace {

// The same each time, so that a bookmark works. It spells POLY on a telephone.
constexpr uint16_t kPagePort = 7659;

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

void AddHttp(CLI::App& command, rpc::HttpOptions& http) {
  AddOption(command, "--http", "Also answer by the Connect protocol there, and serve the page",
            rpc::ReadAddress, [&http](const rpc::Address& address) { http.address = address; })
      ->type_name("HOST:PORT")
      ->group("HTTP");
  AddTexts(command, "--allow-origin", "Another site whose pages may call it, or * for all",
           [&http](const std::string& text) {
             http.origins.push_back(OrRefuse(http::ReadOrigin(text), "--allow-origin"));
           })
      ->type_name("ORIGIN")
      ->group("HTTP");
  AddTexts(command, "--allow-host", "A name by which it is reached, besides its certificate's",
           [&http](const std::string& text) {
             http.hosts.push_back(OrRefuse(http::ReadHostName(text), "--allow-host"));
           })
      ->type_name("NAME")
      ->group("HTTP");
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
  add("--max-http-connections", "That wait for their clients; past it the slowest is closed",
      options.http.connections, 1, kMostOfAnything);
  add("--max-buffer-bytes", "Queued requests, unread replies and large sessions",
      options.buffer_bytes, 1, uint64_t{1} << 50);
  add("--idle-seconds", "Until an idle session gets its farewell", options.idle_seconds, 1,
      kMostSeconds);
  add("--stall-seconds", "For a reply to be read, or an HTTP request to arrive",
      options.stall_seconds, 1, kMostSeconds);
  add("--drain-seconds", "For running calls and farewells, after SIGTERM", options.drain_seconds, 0,
      kMostSeconds);
}

}  // namespace

void AddServe(CLI::App& app, Arguments& args) {
  rpc::ServerOptions& options = args.serve;
  CLI::App& command = *app.add_subcommand("serve", "Answer calls until SIGINT or SIGTERM");
  command.callback([&args] {
    args.serve.limits = args.limits;
    args.run = [&args](const Backend&) { return Serve(args.serve); };
  });
  AddOption(command, "--listen", "Port 0 picks a free one", rpc::ReadAddress,
            [&options](const rpc::Address& address) { options.address = address; })
      ->type_name("HOST:PORT")
      ->default_str(rpc::Address().ToString());
  AddOption(command, "--metrics", "Offer Prometheus metrics there, at /metrics", rpc::ReadAddress,
            [&options](const rpc::Address& address) { options.metrics = address; })
      ->type_name("HOST:PORT");
  AddChoice<rpc::LogLevel>(command, "--log-level", "Debug logs every call",
                           {{"info", rpc::LogLevel::kInfo},
                            {"warning", rpc::LogLevel::kWarning},
                            {"debug", rpc::LogLevel::kDebug}},
                           [&options](rpc::LogLevel level) { options.log_level = level; });
  AddHttp(command, options.http);
  AddSecurity(command, options.security);
  AddCapacity(command, options);
  AddLimits(command, args.limits);
}

void AddWeb(CLI::App& app, Arguments& args) {
  CLI::App& command = *app.add_subcommand("web", "Serve the page for players, to this machine");
  const auto port = std::make_shared<uint16_t>(kPagePort);
  command.callback([&args, port] {
    args.run = [&args, port](const Backend&) { return ServePage(*port, args.limits); };
  });
  AddNumber(
      command, "--port", "0 picks a free one",
      [port](uint64_t given) { *port = static_cast<uint16_t>(given); }, 0, UINT16_MAX)
      ->default_str(std::to_string(kPagePort));
  AddLimits(command, args.limits);
}

}  // namespace polyrules::cli
