// The sockets that libraries hold in this process.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace polyrules::platform {

struct Peer {
  std::string host;  // In digits. IPv4 is dotted, even on an IPv6 socket.
  uint16_t port = 0;

  auto operator<=>(const Peer&) const = default;
};

std::vector<int> OpenDescriptors();

// Nothing if it isn't an internet socket, or has no such end.
std::optional<Peer> LocalEndOf(int descriptor);
std::optional<Peer> RemoteEndOf(int descriptor);

}  // namespace polyrules::platform
