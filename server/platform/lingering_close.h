// Lets each client read all that was sent to it, before a server that is stopping closes its
// socket.
//
// gRPC closes a connection as soon as its last bytes are with the kernel. Whatever the client sends
// then, be it only a window update, is answered with a reset, which destroys what it hasn't read.
// gRPC has no option against that, so linking this replaces shutdown(2), on Linux.

#pragma once

#include <cstdint>
#include <map>

#include "server/platform/sockets.h"

namespace polyrules::platform {

// While this lasts, a connection to the local `port` that is shut down only stops sending. There
// can be one at a time.
class LingeringClose {
 public:
  explicit LingeringClose(uint16_t port);
  LingeringClose(const LingeringClose&) = delete;
  LingeringClose& operator=(const LingeringClose&) = delete;
  ~LingeringClose();

  // The clients that are still connected, lingering or not. It also discards what the lingering
  // ones have sent, and lets go of those that have closed their end.
  std::map<Peer, int> OpenPeers() const;

 private:
  uint16_t port_;
};

}  // namespace polyrules::platform
