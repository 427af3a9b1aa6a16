#include "server/grpc/peer.h"

#include "grpc/grpc_security_constants.h"
#include "grpcpp/security/auth_context.h"

namespace polyrules::rpc {

std::optional<std::string_view> AuthorizationOf(const grpc::CallbackServerContext& context) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return std::nullopt;
  return std::string_view(header->second.data(), header->second.size());
}

pool::Client ClientOf(const grpc::CallbackServerContext& context,
                      const TokenAuthenticator& authenticator) {
  Caller caller{.connection = context.peer()};
  if (authenticator.tokens() > 1) caller.authorization = AuthorizationOf(context);
  if (const auto security = context.auth_context()) {
    for (const grpc::string_ref& subject :
         security->FindPropertyValues(GRPC_X509_SUBJECT_PROPERTY_NAME))
      caller.certificate_subject.assign(subject.data(), subject.size());
  }
  return ClientOf(caller, authenticator);
}

}  // namespace polyrules::rpc
