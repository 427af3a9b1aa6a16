#include "server/runtime/identity.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "server/security/address.h"

namespace polyrules::rpc {

pool::Client ClientOf(const Caller& caller, const TokenAuthenticator& authenticator) {
  pool::Client client{.connection = caller.connection};
  if (authenticator.tokens() > 1) {
    client.account = absl::StrCat("token ", authenticator.Identify(caller.authorization));
  } else if (!caller.certificate_subject.empty()) {
    client.account = "certificate " + caller.certificate_subject;
  } else if (const std::string host = ReadPeer(caller.connection).host;
             host != "::1" && !Address{.host = host}.IsLoopback()) {
    client.account = host;
  }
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
