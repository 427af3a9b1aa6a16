#include "server/runtime/farewell_ledger.h"

#include "server/runtime/identity.h"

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

uint64_t FarewellLedger::LogUndelivered(const std::map<platform::Peer, int>& still_connected,
                                        Log& log) const {
  const std::scoped_lock lock(mutex_);
  uint64_t sessions = 0;
  for (const auto& [peer, entry] : by_peer_) {
    const Count& lost = still_connected.contains(ReadPeer(peer)) ? entry.all : entry.untaken;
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
