#include "server/grpc/server.h"

#include <algorithm>

#include "core/catalog/ruleset.h"
#include "core/text/inventory.h"
#include "grpcpp/grpcpp.h"
#include "server/grpc/drain.h"
#include "server/grpc/services.h"
#include "server/grpc/standard_services.h"
#include "server/grpc/transport.h"

namespace polyrules::rpc {
namespace {

constexpr uint64_t kTransportBytesPerSession = 32 << 10;
// Pings find the clients that have gone without closing their connections.
constexpr int kKeepaliveMs = 60'000;
constexpr int kKeepaliveTimeoutMs = 20'000;

absl::Status CheckExposure(const ServerOptions& options) {
  const ServerSecurity& security = options.security;
  if (!security.client_ca.empty() && security.certificate.empty()) {
    return absl::InvalidArgumentError("--tls-client-ca needs --tls-cert and --tls-key");
  }
  if (security.insecure) return absl::OkStatus();
  const bool is_secured = !security.certificate.empty() &&
                          (!security.client_ca.empty() || !security.token_file.empty());
  if (!options.address.IsLoopback() && !is_secured) {
    return absl::InvalidArgumentError(options.address.ToString() +
                                      " is beyond loopback. That needs TLS (--tls-cert, --tls-key) "
                                      "with --token-file or --tls-client-ca, or else --insecure");
  }
  if (options.metrics && !options.metrics->IsLoopback()) {
    return absl::InvalidArgumentError("metrics have no TLS, so offering them beyond loopback, on " +
                                      options.metrics->ToString() + ", needs --insecure");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> MakeServerCredentials(
    const ServerSecurity& security) {
  const absl::StatusOr<TlsIdentity> identity = ReadTlsIdentity(security.certificate, security.key);
  if (!identity.ok()) return identity.status();
  if (identity->key.empty()) return grpc::InsecureServerCredentials();
  const absl::StatusOr<std::string> authorities = ReadCertificates(security.client_ca);
  if (!authorities.ok()) return authorities.status();
  grpc::SslServerCredentialsOptions tls(
      authorities->empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                           : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  tls.pem_root_certs = *authorities;
  tls.pem_key_cert_pairs.push_back({identity->key, identity->certificate});
  return grpc::SslServerCredentials(tls);
}

void SetTransportLimits(const ServerState& state, grpc::ServerBuilder& builder) {
  const ServerOptions& options = state.options;
  // Otherwise a second server would silently take half of the first one's connections.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // We refuse a long request ourselves, which costs a session nothing. gRPC has buffered it anyway.
  builder.SetMaxReceiveMessageSize(-1);
  // This would end innocent sessions, so it is only for what the UploadGuard misses.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(
      2 * state.uploads.limits().total_bytes + kTransportBytesPerSession * options.sessions));
  // It would inflate outside that quota. ReceivedRequest does gzip, the one that all clients have.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  // More than one connection may have of everything, so that it gets a refusal and not a wait.
  builder.AddChannelArgument(
      GRPC_ARG_MAX_CONCURRENT_STREAMS,
      static_cast<int>(options.sessions + options.queue + options.long_calls + 1024));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveTimeoutMs);
  // However often a client pings, it costs less than a call, and is no reason to end its sessions.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(
      GRPC_ARG_MAX_CONNECTION_IDLE_MS,
      static_cast<int>(std::min<uint64_t>(options.idle_seconds * 1000, INT32_MAX - 1)));
  // Nothing serves it, and it costs every call.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
}

// Otherwise a game's first call would build its tables on one of gRPC's threads.
void WarmCatalogs() {
  for (const std::string_view name : RulesetNames())
    ReadItemLine(*FindRuleset(name), "a dagger").IgnoreError();
}

std::vector<std::string> NamesOf(const ServicesByName& services) {
  std::vector<std::string> names;
  for (const auto& [name, service] : services) names.push_back(name);
  return names;
}

class GrpcServer final : public Server {
 public:
  GrpcServer(const ServerOptions& options, const std::vector<std::string>& tokens)
      : address_(options.address),
        state_(options, tokens),
        services_(MakeServices(state_)),
        standard_services_(state_, NamesOf(services_)) {}

  absl::Status Listen(const std::shared_ptr<grpc::ServerCredentials>& credentials) {
    if (const std::optional<Address>& address = state_.options.metrics) {
      absl::StatusOr<std::unique_ptr<Metrics::Endpoint>> endpoint = state_.metrics.Expose(*address);
      if (!endpoint.ok()) return endpoint.status();
      metrics_ = *std::move(endpoint);
    }
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address_.ToString(), credentials, &port);
    SetTransportLimits(state_, builder);
    for (const auto& [name, service] : services_) builder.RegisterService(service.get());
    builder.RegisterCallbackGenericService(&standard_services_);
    server_ = builder.BuildAndStart();
    if (!server_) return CannotListen(address_);
    address_.port = static_cast<uint16_t>(port);
    state_.uploads.Start(address_.port);
    state_.log.Write(LogLevel::kInfo, "started",
                     {{"address", address_.ToString()},
                      {"workers", static_cast<uint64_t>(state_.capacity.workers)},
                      {"max_memory_bytes", state_.capacity.memory_bytes}});
    return absl::OkStatus();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): the log's JSON throws only if it isn't an object.
  ~GrpcServer() override {
    if (server_) Drain(*server_, address_.port, state_);
  }

  const Address& address() const override { return address_; }
  std::optional<Address> metrics_address() const override {
    return metrics_ ? std::optional(metrics_->address()) : std::nullopt;
  }

 private:
  Address address_;
  ServerState state_;
  ServicesByName services_;
  StandardServices standard_services_;
  std::unique_ptr<Metrics::Endpoint> metrics_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  if (absl::Status exposure = CheckExposure(options); !exposure.ok()) return exposure;
  SilenceLibraryLogs();
  TuneForServing();
  const auto credentials = MakeServerCredentials(options.security);
  if (!credentials.ok()) return credentials.status();
  const std::string& token_file = options.security.token_file;
  const auto tokens = token_file.empty() ? std::vector<std::string>() : ReadTokens(token_file);
  if (!tokens.ok()) return tokens.status();

  WarmCatalogs();
  auto server = std::make_unique<GrpcServer>(options, *tokens);
  if (absl::Status listening = server->Listen(*credentials); !listening.ok()) return listening;
  return server;
}

}  // namespace polyrules::rpc
