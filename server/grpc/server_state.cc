#include "server/grpc/server_state.h"

#include <algorithm>
#include <thread>

namespace polyrules::rpc {
namespace {

// A stream costs about this much anyway.
constexpr size_t kUncountedBytes = 16 << 10;

api::Limits InlineLimits(api::Limits limits) {
  limits.request_bytes = std::min<uint64_t>(limits.request_bytes, 4096);
  limits.stacks = std::min<uint64_t>(limits.stacks, 128);
  limits.monsters = std::min<uint64_t>(limits.monsters, 16);
  limits.actions = std::min<uint64_t>(limits.actions, 16);
  limits.turns = std::min<uint64_t>(limits.turns, 200);
  limits.events = std::min<uint64_t>(limits.events, 400);
  return limits;
}

int Workers(const ServerOptions& options) {
  return static_cast<int>(options.workers > 0 ? options.workers
                                              : std::max(std::thread::hardware_concurrency(), 1U));
}

}  // namespace

ServerState::ServerState(ServerOptions server_options, const std::vector<std::string>& tokens)
    : options(std::move(server_options)),
      authenticator(tokens),
      log(options.log_level),
      sessions("sessions", options.sessions),
      buffers("buffer bytes", options.buffer_bytes, kUncountedBytes),
      inline_call{.limits = InlineLimits(options.limits), .trials = &metrics.trials},
      pool(
          {.workers = Workers(options), .queue = options.queue, .long_calls = options.long_calls}) {
  metrics.gauges = {
      {"polyrules_sessions", "Open sessions.", [this] { return sessions.used(); }},
      {"polyrules_queue_depth", "Calls that wait for their first slice.",
       [this] { return pool.queued(); }},
      {"polyrules_running_calls", "Calls that share the workers.",
       [this] { return pool.running(); }},
      {"polyrules_buffer_bytes", "Of queued requests, unread replies and large sessions.",
       [this] { return buffers.used(); }},
  };
}

absl::Status ServerState::Admit(std::optional<std::string_view> authorization) const {
  if (absl::Status status = authenticator.Check(authorization); !status.ok()) return status;
  return draining ? absl::UnavailableError("the server is stopping") : absl::OkStatus();
}

api::Call ServerState::CallFor(pool::Job& job) {
  api::Call call{
      .limits = options.limits,
      .cancelled = [&job] { return job.ShouldStop(); },
      .run_together = [&job](int threads,
                             const std::function<void()>& work) { job.RunTogether(threads, work); },
      .trials = &metrics.trials};
  if (call.limits.threads == 0) call.limits.threads = Workers(options);
  return call;
}

}  // namespace polyrules::rpc
