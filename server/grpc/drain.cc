#include "server/grpc/drain.h"

#include <map>
#include <thread>

#include "server/grpc/goaway.h"
#include "server/platform/lingering_close.h"

namespace polyrules::rpc {
namespace {

constexpr std::chrono::milliseconds kDrainInterval{10};
// For the last replies and farewells, once all work has been stopped.
constexpr std::chrono::milliseconds kFlushTimeout{1000};

}  // namespace

void Drain(grpc::Server& server, uint16_t port, ServerState& state) {
  state.log.Write(
      LogLevel::kInfo, "draining",
      {{"sessions", state.sessions.used()}, {"calls", state.pool.queued() + state.pool.running()}});
  const platform::LingeringClose lingering(port);
  // First, so that a client that has read its farewell already knows to go elsewhere.
  StopAccepting(server);
  state.draining = true;

  std::map<platform::Peer, int> connected;
  const auto await_clients = [&](Clock::duration timeout) {
    const Clock::time_point end = Clock::now() + timeout;
    for (;; std::this_thread::sleep_for(kDrainInterval)) {
      state.watchdog.CheckTimeouts();
      connected = lingering.OpenPeers();
      if (connected.empty() || Clock::now() >= end) return;
    }
  };
  await_clients(std::chrono::seconds(state.options.drain_seconds));
  state.is_past_drain_time = true;
  state.pool.StopAll(StoppingError());
  await_clients(kFlushTimeout);
  server.Shutdown(std::chrono::system_clock::now());

  state.log.LiftRateLimit();
  const uint64_t undelivered = state.farewells.LogUndelivered(connected, state.log);
  state.log.Write(LogLevel::kInfo, "stopped", {{"undelivered_farewells", undelivered}});
}

}  // namespace polyrules::rpc
