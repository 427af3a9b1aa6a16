#include "server/grpc/listener.h"

#include <algorithm>
#include <optional>

#include "grpcpp/grpcpp.h"
#include "server/grpc/goaway.h"
#include "server/grpc/services.h"
#include "server/grpc/standard_services.h"
#include "server/platform/lingering_close.h"

namespace polyrules::rpc {
namespace {

constexpr uint64_t kTransportBytesPerSession = 32 << 10;
// Pings find the clients that have gone without closing their connections.
constexpr int kKeepaliveMs = 60'000;
constexpr int kKeepaliveTimeoutMs = 20'000;

std::shared_ptr<grpc::ServerCredentials> MakeServerCredentials(const ServerTls& tls) {
  if (tls.identity.key.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls.client_authorities.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                                     : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_root_certs = tls.client_authorities;
  options.pem_key_cert_pairs.push_back({tls.identity.key, tls.identity.certificate});
  return grpc::SslServerCredentials(options);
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

std::vector<std::string> NamesOf(const ServicesByName& services) {
  std::vector<std::string> names;
  for (const auto& [name, service] : services) names.push_back(name);
  return names;
}

class GrpcListener final : public Listener {
 public:
  explicit GrpcListener(ServerState& state)
      : state_(state),
        services_(MakeServices(state)),
        standard_services_(state, NamesOf(services_)) {}

  absl::StatusOr<Address> Listen(Address address, const ServerTls& tls) override {
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address.ToString(), MakeServerCredentials(tls), &port);
    SetTransportLimits(state_, builder);
    for (const auto& [name, service] : services_) builder.RegisterService(service.get());
    builder.RegisterCallbackGenericService(&standard_services_);
    server_ = builder.BuildAndStart();
    if (!server_) return CannotListen(address);
    address.port = port_ = static_cast<uint16_t>(port);
    state_.uploads.Start(port_);
    return address;
  }

  void StopAccepting() override {
    lingering_.emplace(port_);
    rpc::StopAccepting(*server_);
  }

  std::map<platform::Peer, int> Clients() override {
    return lingering_ ? lingering_->OpenPeers() : platform::ClientsOf(port_);
  }

  void Close() override { server_->Shutdown(std::chrono::system_clock::now()); }

 private:
  ServerState& state_;
  ServicesByName services_;
  StandardServices standard_services_;
  std::unique_ptr<grpc::Server> server_;
  uint16_t port_ = 0;
  std::optional<platform::LingeringClose> lingering_;
};

}  // namespace

std::unique_ptr<Listener> MakeGrpcListener(ServerState& state) {
  return std::make_unique<GrpcListener>(state);
}

}  // namespace polyrules::rpc
