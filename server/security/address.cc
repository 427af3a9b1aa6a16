#include "server/security/address.h"

#include <arpa/inet.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "core/catalog/names.h"

namespace polyrules::rpc {
namespace {

bool IsHost(std::string_view host) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  const std::string_view marks = bracketed ? ":.%" : ".-_";
  return !host.empty() && std::ranges::all_of(host, [&](char c) {
    return absl::ascii_isalnum(c) || marks.find(c) != std::string_view::npos;
  });
}

}  // namespace

bool Address::IsLoopback() const {
  in_addr four{};
  if (inet_pton(AF_INET, host.c_str(), &four) == 1)
    return ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET;
  in6_addr six{};
  if (host.size() > 2 && inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &six) == 1) {
    return host[0] == '[' && IN6_IS_ADDR_LOOPBACK(&six);
  }
  return host == "localhost";
}

absl::Status CannotListen(const Address& address) {
  return absl::UnavailableError("can't listen on " + address.ToString() +
                                ": the port is taken or reserved, or the host isn't this machine");
}

absl::StatusOr<Address> ReadAddress(std::string_view text) {
  Address address;
  std::string rest = Fold(text);
  if (const size_t colon = rest.rfind(':'); colon != std::string::npos) {
    if (colon > 0) address.host = rest.substr(0, colon);
    rest.erase(0, colon + 1);
  }
  uint32_t port = 0;
  if (!IsHost(address.host) || !absl::SimpleAtoi(rest, &port) || port > UINT16_MAX) {
    return absl::InvalidArgumentError(Quote(text) + " is not HOST:PORT with a port up to 65535");
  }
  address.port = static_cast<uint16_t>(port);
  return address;
}

}  // namespace polyrules::rpc
