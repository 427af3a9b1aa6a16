#include "server/grpc/connection.h"

#include "absl/strings/str_cat.h"
#include "core/error_details.h"
#include "grpcpp/grpcpp.h"
#include "server/grpc/status.h"
#include "server/grpc/transport.h"
#include "server/security/secrets.h"

namespace polyrules::rpc {
namespace {

constexpr int kConnectTimeoutMs = 5000;
// Pings find a server that has frozen or vanished during a call.
constexpr int kPingIntervalMs = 10'000;
constexpr int kPingTimeoutMs = 10'000;

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> TlsCredentials(
    const ClientSecurity& security) {
  const absl::StatusOr<std::string> authorities = ReadCertificates(security.ca);
  if (!authorities.ok()) return authorities.status();
  const absl::StatusOr<TlsIdentity> identity = ReadTlsIdentity(security.certificate, security.key);
  if (!identity.ok()) return identity.status();
  return grpc::SslCredentials({*authorities, identity->key, identity->certificate});
}

}  // namespace

grpc::ChannelArguments ClientArguments() {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  // Despite its name, this is how long one attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeoutMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingIntervalMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingTimeoutMs);
  // Its name in later releases of gRPC.
  arguments.SetInt("grpc.http2.ping_timeout_ms", kPingTimeoutMs);
  // Otherwise they stop after two, in a long call.
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // gRPC would send even loopback calls to $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return arguments;
}

absl::StatusOr<Connection> Connection::Open(const Address& address,
                                            const ClientSecurity& security) {
  SilenceLibraryLogs();
  const bool tls = security.tls || !security.ca.empty() || !security.certificate.empty() ||
                   !security.key.empty();
  const auto credentials = tls ? TlsCredentials(security) : grpc::InsecureChannelCredentials();
  if (!credentials.ok()) return credentials.status();

  Connection connection;
  if (!security.token_file.empty()) {
    if (!tls && !address.IsLoopback() && !security.insecure) {
      return absl::InvalidArgumentError(
          "a token for " + address.ToString() +
          " would travel in the clear; add --tls, or else --insecure");
    }
    const absl::StatusOr<std::vector<std::string>> tokens = ReadTokens(security.token_file);
    if (!tokens.ok()) return tokens.status();
    connection.authorization_ = "Bearer " + tokens->front();
  }

  grpc::ChannelArguments arguments = ClientArguments();
  arguments.SetLoadBalancingPolicyName("round_robin");
  connection.address_ = address;
  connection.channel_ =
      grpc::CreateCustomChannel("dns:///" + address.ToString(), *credentials, arguments);
  return connection;
}

void Connection::Authorize(grpc::ClientContext& context) const {
  if (!authorization_.empty()) context.AddMetadata("authorization", authorization_);
}

absl::Status Connection::ToStatus(const grpc::Status& status) const {
  absl::Status converted = FromGrpcStatus(status);
  if (!absl::IsUnavailable(converted)) return converted;
  return WithDetails(
      absl::UnavailableError(absl::StrCat("no server answers at ", address_.ToString(), " (",
                                          status.error_message(), ")")),
      DetailsOf(converted));
}

}  // namespace polyrules::rpc
