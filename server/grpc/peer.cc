#include "server/grpc/peer.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "grpc/grpc_security_constants.h"
#include "grpcpp/security/auth_context.h"
#include "server/security/address.h"

namespace polyrules::rpc {

std::optional<std::string_view> AuthorizationOf(const grpc::CallbackServerContext& context) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return std::nullopt;
  return std::string_view(header->second.data(), header->second.size());
}

pool::Client ClientOf(const grpc::CallbackServerContext& context,
                      const TokenAuthenticator& authenticator) {
  pool::Client client{.connection = context.peer()};
  if (authenticator.tokens() > 1) {
    client.account = absl::StrCat("token ", authenticator.Identify(AuthorizationOf(context)));
    return client;
  }
  if (const auto security = context.auth_context()) {
    for (const grpc::string_ref& subject :
         security->FindPropertyValues(GRPC_X509_SUBJECT_PROPERTY_NAME))
      client.account = "certificate " + std::string(subject.data(), subject.size());
  }
  const std::string host = ReadPeer(client.connection).host;
  if (client.account.empty() && host != "::1" && !Address{.host = host}.IsLoopback())
    client.account = host;
  return client;
}

platform::Peer ReadPeer(const std::string& name) {
  const size_t first = name.find(':') + 1;
  const size_t last = name.rfind(':');
  uint32_t port = 0;
  if (first > last || !absl::SimpleAtoi(name.substr(last + 1), &port)) return {};
  const std::string host = absl::StrReplaceAll(name.substr(first, last - first),
                                               {{"%5B", ""}, {"%5D", ""}, {"[", ""}, {"]", ""}});
  // What follows a % is the interface.
  return {host.substr(0, host.find('%')), static_cast<uint16_t>(port)};
}

}  // namespace polyrules::rpc
