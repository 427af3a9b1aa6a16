#include "server/server.h"

#include <thread>
#include <vector>

#include "core/catalog/ruleset.h"
#include "core/text/inventory.h"
#include "server/grpc/listener.h"
#include "server/grpc/transport.h"
#include "server/http/listener.h"

namespace polyrules::rpc {
namespace {

constexpr std::chrono::milliseconds kDrainInterval{10};
// For the last replies and farewells, once all work has been stopped.
constexpr std::chrono::milliseconds kFlushTimeout{1000};

absl::Status CheckExposure(const ServerOptions& options) {
  const ServerSecurity& security = options.security;
  if (!security.client_ca.empty() && security.certificate.empty()) {
    return absl::InvalidArgumentError("--tls-client-ca needs --tls-cert and --tls-key");
  }
  if (security.insecure) return absl::OkStatus();
  const bool is_secured = !security.certificate.empty() &&
                          (!security.client_ca.empty() || !security.token_file.empty());
  for (const std::optional<Address>& address : {options.address, options.http.address}) {
    if (!address || address->IsLoopback() || is_secured) continue;
    return absl::InvalidArgumentError(address->ToString() +
                                      " is beyond loopback. That needs TLS (--tls-cert, --tls-key) "
                                      "with --token-file or --tls-client-ca, or else --insecure");
  }
  if (options.metrics && !options.metrics->IsLoopback()) {
    return absl::InvalidArgumentError("metrics have no TLS, so offering them beyond loopback, on " +
                                      options.metrics->ToString() + ", needs --insecure");
  }
  return absl::OkStatus();
}

absl::StatusOr<ServerTls> ReadServerTls(const ServerSecurity& security) {
  absl::StatusOr<TlsIdentity> identity = ReadTlsIdentity(security.certificate, security.key);
  if (!identity.ok()) return identity.status();
  absl::StatusOr<std::string> authorities = ReadCertificates(security.client_ca);
  if (!authorities.ok()) return authorities.status();
  return ServerTls{*std::move(identity), *std::move(authorities)};
}

// Otherwise a game's first call would build its tables on a thread that receives calls.
void WarmCatalogs() {
  for (const std::string_view name : RulesetNames())
    ReadItemLine(*FindRuleset(name), "a dagger").IgnoreError();
}

std::string Spell(const std::optional<Address>& address) {
  return address ? address->ToString() : "";
}

class RunningServer final : public Server {
 public:
  RunningServer(const ServerOptions& options, const std::vector<std::string>& tokens)
      : state_(options, tokens),
        grpc_(options.address ? MakeGrpcListener(state_) : nullptr),
        http_(options.http.address ? http::MakeListener(state_) : nullptr) {}

  absl::Status Listen(const ServerTls& tls) {
    const ServerOptions& options = state_.options;
    if (options.metrics) {
      auto endpoint = state_.metrics.Expose(*options.metrics);
      if (!endpoint.ok()) return endpoint.status();
      metrics_ = *std::move(endpoint);
      addresses_.metrics = metrics_->address();
    }
    const auto start = [&](Listener& listener, const Address& wanted, std::optional<Address>& got) {
      const absl::StatusOr<Address> address = listener.Listen(wanted, tls);
      if (!address.ok()) return address.status();
      got = *address;
      listening_.push_back(&listener);
      return absl::OkStatus();
    };
    absl::Status status;
    if (options.http.address) status = start(*http_, *options.http.address, addresses_.http);
    if (status.ok() && options.address) status = start(*grpc_, *options.address, addresses_.grpc);
    if (!status.ok()) return status;
    state_.log.Write(LogLevel::kInfo, "started",
                     {{"address", Spell(addresses_.grpc)},
                      {"http", Spell(addresses_.http)},
                      {"workers", static_cast<uint64_t>(state_.capacity.workers)},
                      {"max_memory_bytes", state_.capacity.memory_bytes}});
    is_started_ = true;
    return status;
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): the log's JSON throws only if it isn't an object.
  ~RunningServer() override {
    if (is_started_) {
      Drain();
    } else {
      for (Listener* listener : listening_) listener->Close();
    }
  }

  const Addresses& addresses() const override { return addresses_; }

 private:
  // Returns those that are left.
  std::map<platform::Peer, int> AwaitClients(Clock::duration timeout) {
    const Clock::time_point end = Clock::now() + timeout;
    for (;; std::this_thread::sleep_for(kDrainInterval)) {
      state_.watchdog.CheckTimeouts();
      std::map<platform::Peer, int> connected;
      for (Listener* listener : listening_) connected.merge(listener->Clients());
      if (connected.empty() || Clock::now() >= end) return connected;
    }
  }

  void Drain() {
    state_.log.Write(LogLevel::kInfo, "draining",
                     {{"sessions", state_.sessions.used()},
                      {"calls", state_.pool.queued() + state_.pool.running()}});
    // First, so that a client that has read its farewell already knows to go elsewhere.
    for (Listener* listener : listening_) listener->StopAccepting();
    state_.draining = true;

    AwaitClients(std::chrono::seconds(state_.options.drain_seconds));
    state_.is_past_drain_time = true;
    state_.pool.StopAll(StoppingError());
    const std::map<platform::Peer, int> connected = AwaitClients(kFlushTimeout);
    for (Listener* listener : listening_) listener->Close();

    state_.log.LiftRateLimit();
    const uint64_t undelivered = state_.farewells.LogUndelivered(connected, state_.log);
    state_.log.Write(LogLevel::kInfo, "stopped", {{"undelivered_farewells", undelivered}});
  }

  ServerState state_;
  std::unique_ptr<Listener> grpc_;
  std::unique_ptr<Listener> http_;
  std::unique_ptr<Metrics::Endpoint> metrics_;
  std::vector<Listener*> listening_;
  Addresses addresses_;
  bool is_started_ = false;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  if (absl::Status exposure = CheckExposure(options); !exposure.ok()) return exposure;
  SilenceLibraryLogs();
  TuneForServing();
  const absl::StatusOr<ServerTls> tls = ReadServerTls(options.security);
  if (!tls.ok()) return tls.status();
  const std::string& token_file = options.security.token_file;
  const auto tokens = token_file.empty() ? std::vector<std::string>() : ReadTokens(token_file);
  if (!tokens.ok()) return tokens.status();

  WarmCatalogs();
  auto server = std::make_unique<RunningServer>(options, *tokens);
  if (absl::Status listening = server->Listen(*tls); !listening.ok()) return listening;
  return server;
}

}  // namespace polyrules::rpc
