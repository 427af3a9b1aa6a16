#include "server/grpc/farewell_ledger.h"

#include <set>

#include "server/grpc/peer.h"

namespace polyrules::rpc {

void FarewellLedger::Record(const std::string& peer, uint64_t worlds, bool is_taken) {
  const auto add = [&](Count& count) {
    ++count.sessions;
    count.worlds += worlds;
  };
  const std::scoped_lock lock(mutex_);
  Entry& entry = by_peer_[peer];
  add(entry.all);
  if (!is_taken) add(entry.untaken);
}

uint64_t FarewellLedger::LogUndelivered(std::span<const platform::Peer> still_connected,
                                        Log& log) const {
  const std::set<platform::Peer> open(still_connected.begin(), still_connected.end());
  const std::scoped_lock lock(mutex_);
  uint64_t sessions = 0;
  for (const auto& [peer, entry] : by_peer_) {
    const Count& lost = open.contains(ReadPeer(peer)) ? entry.all : entry.untaken;
    if (lost.sessions > 0) LogLoss(peer, lost.sessions, lost.worlds, log);
    sessions += lost.sessions;
  }
  return sessions;
}

void FarewellLedger::LogLoss(const std::string& peer, uint64_t sessions, uint64_t worlds,
                             Log& log) {
  log.Write(LogLevel::kWarning, "farewell_undelivered",
            {{"peer", peer}, {"sessions", sessions}, {"worlds", worlds}});
}

}  // namespace polyrules::rpc
