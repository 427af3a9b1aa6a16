// The sockets that libraries hold in this process.

#pragma once

#include <cstdint>
#include <map>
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

// Nothing unless it is a connected internet socket.
std::optional<Peer> RemoteEndOf(int descriptor);
// The same, if its local end has this port.
std::optional<Peer> ClientOf(int descriptor, uint16_t port);
// Every such client, with a descriptor of its socket.
std::map<Peer, int> ClientsOf(uint16_t port);

// Over the life of a TCP socket, on Linux. Elsewhere it is 0.
uint64_t BytesReceived(int descriptor);

}  // namespace polyrules::platform
