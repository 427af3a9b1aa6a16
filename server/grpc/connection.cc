#include "server/grpc/connection.h"

#include "absl/strings/str_cat.h"
#include "grpcpp/grpcpp.h"
#include "server/grpc/transport.h"
#include "server/security/secrets.h"

namespace polyrules::rpc {
namespace {

constexpr int kConnectTimeoutMs = 5000;

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> TlsCredentials(
    const ClientSecurity& security) {
  const absl::StatusOr<std::string> authorities = ReadCertificates(security.ca);
  if (!authorities.ok()) return authorities.status();
  const absl::StatusOr<TlsIdentity> identity = ReadTlsIdentity(security.certificate, security.key);
  if (!identity.ok()) return identity.status();
  return grpc::SslCredentials({*authorities, identity->key, identity->certificate});
}

}  // namespace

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

  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  // Despite its name, this is how long one attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeoutMs);
  // gRPC would send even loopback calls to $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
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
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE) {
    return absl::UnavailableError(absl::StrCat("no server answers at ", address_.ToString(), " (",
                                               status.error_message(), ")"));
  }
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

}  // namespace polyrules::rpc
