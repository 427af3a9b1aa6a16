#include "server/platform/sockets.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <filesystem>

#ifdef __linux__
#include <linux/tcp.h>
#endif

namespace polyrules::platform {
namespace {

std::optional<Peer> EndOf(int socket, int (*get)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage address{};
  socklen_t size = sizeof(address);
  if (get(socket, reinterpret_cast<sockaddr*>(&address), &size) != 0) return std::nullopt;
  std::array<char, INET6_ADDRSTRLEN> host{};
  const auto spell = [&](int family, const void* bytes, in_port_t port) {
    return Peer{inet_ntop(family, bytes, host.data(), host.size()), ntohs(port)};
  };
  if (address.ss_family == AF_INET) {
    const auto& four = reinterpret_cast<const sockaddr_in&>(address);
    return spell(AF_INET, &four.sin_addr, four.sin_port);
  }
  if (address.ss_family != AF_INET6) return std::nullopt;
  const auto& six = reinterpret_cast<const sockaddr_in6&>(address);
  return IN6_IS_ADDR_V4MAPPED(&six.sin6_addr)
             ? spell(AF_INET, &six.sin6_addr.s6_addr[12], six.sin6_port)
             : spell(AF_INET6, &six.sin6_addr, six.sin6_port);
}

}  // namespace

std::vector<int> OpenDescriptors() {
  std::vector<int> descriptors;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", ignored))
    descriptors.push_back(std::stoi(entry.path().filename()));
  return descriptors;
}

std::optional<Peer> RemoteEndOf(int descriptor) { return EndOf(descriptor, getpeername); }

std::optional<Peer> ClientOf(int descriptor, uint16_t port) {
  const std::optional<Peer> local = EndOf(descriptor, getsockname);
  return local && local->port == port ? RemoteEndOf(descriptor) : std::nullopt;
}

std::map<Peer, int> ClientsOf(uint16_t port) {
  std::map<Peer, int> clients;
  for (const int descriptor : OpenDescriptors()) {
    if (const std::optional<Peer> peer = ClientOf(descriptor, port)) clients[*peer] = descriptor;
  }
  return clients;
}

uint64_t BytesReceived([[maybe_unused]] int descriptor) {
#ifdef __linux__
  tcp_info info{};
  socklen_t size = sizeof(info);
  if (getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &size) == 0)
    return info.tcpi_bytes_received;
#endif
  return 0;
}

}  // namespace polyrules::platform
