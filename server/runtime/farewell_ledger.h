#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "server/platform/sockets.h"
#include "server/runtime/log.h"

namespace polyrules::rpc {

// What became of the farewells of a server that is stopping. One is taken if it was written and the
// client was heard from. It may even then lie in the socket, until the client has read on to the
// end and closed the connection.
class FarewellLedger {
 public:
  // `worlds` may be environments.
  void Record(const std::string& peer, uint64_t worlds, bool is_taken);
  // Logs each connection that may have lost some, and returns the number of such sessions.
  uint64_t LogUndelivered(const std::map<platform::Peer, int>& still_connected, Log& log) const;

  static void LogLoss(const std::string& peer, uint64_t sessions, uint64_t worlds, Log& log);

 private:
  struct Count {
    uint64_t sessions = 0;
    uint64_t worlds = 0;
  };
  struct Entry {
    Count all;
    Count untaken;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Entry> by_peer_;
};

}  // namespace polyrules::rpc
