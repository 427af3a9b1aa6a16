#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace polyrules::rpc {

// Where a server listens.
struct Address {
  std::string host = "127.0.0.1";
  uint16_t port = 50051;

  // By its spelling alone: a name other than localhost could lead anywhere.
  bool IsLoopback() const;
  std::string ToString() const { return host + ":" + std::to_string(port); }
};

absl::Status CannotListen(const Address& address);

// Reads "HOST:PORT" or "[IPV6]:PORT". A port alone means loopback. gRPC itself would take a missing
// port for 443, and a missing host for every interface.
absl::StatusOr<Address> ReadAddress(std::string_view text);

}  // namespace polyrules::rpc
