#include "server/platform/lingering_close.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <mutex>
#include <vector>

namespace polyrules::platform {
namespace {

std::atomic<uint16_t> lingering_port = 0;
std::mutex lingering_mutex;
std::vector<int> lingering_sockets;  // Duplicates, which outlive gRPC's own descriptors.

bool CloseIfEnded(int socket) {
  std::array<char, 64 << 10> discarded;
  const ssize_t size = recv(socket, discarded.data(), discarded.size(), MSG_DONTWAIT);
  if (size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR))) return false;
  close(socket);
  return true;
}

[[maybe_unused]] bool StartsToLinger(int socket) {
  if (lingering_port == 0) return false;
  const std::scoped_lock lock(lingering_mutex);
  if (!ClientOf(socket, lingering_port)) return false;
  const int duplicate = fcntl(socket, F_DUPFD_CLOEXEC, 0);
  if (duplicate >= 0) lingering_sockets.push_back(duplicate);
  return duplicate >= 0;
}

}  // namespace

LingeringClose::LingeringClose(uint16_t port) : port_(port) { lingering_port = port; }

LingeringClose::~LingeringClose() {
  const std::scoped_lock lock(lingering_mutex);
  lingering_port = 0;
  for (const int socket : lingering_sockets) close(socket);
  lingering_sockets.clear();
}

std::map<Peer, int> LingeringClose::OpenPeers() const {
  // Held throughout, so that no socket moves to a descriptor that has been passed.
  const std::scoped_lock lock(lingering_mutex);
  std::erase_if(lingering_sockets, CloseIfEnded);
  return ClientsOf(port_);
}

}  // namespace polyrules::platform

#ifdef __linux__
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" [[gnu::visibility("default")]] int shutdown(int socket, int how) noexcept {
  if (how == SHUT_RDWR && polyrules::platform::StartsToLinger(socket)) how = SHUT_WR;
  return static_cast<int>(syscall(SYS_shutdown, socket, how));
}
#endif
