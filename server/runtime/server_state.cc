#include "server/runtime/server_state.h"

#include <algorithm>

#include "server/platform/machine.h"

namespace polyrules::rpc {
namespace {

// A stream costs about this much anyway.
constexpr size_t kUncountedBytes = 16 << 10;
// Each may hold the whole schema for a client that doesn't read.
constexpr uint64_t kMostReflectionStreams = 256;

api::Limits InlineLimits(api::Limits limits) {
  limits.request_bytes = std::min<uint64_t>(limits.request_bytes, 4096);
  limits.stacks = std::min<uint64_t>(limits.stacks, 128);
  limits.monsters = std::min<uint64_t>(limits.monsters, 16);
  limits.actions = std::min<uint64_t>(limits.actions, 16);
  limits.turns = std::min<uint64_t>(limits.turns, 200);
  limits.events = std::min<uint64_t>(limits.events, 400);
  return limits;
}

pool::Capacity CapacityOf(const ServerOptions& options) {
  return {
      .workers = options.workers > 0 ? static_cast<int>(options.workers) : platform::UsableCores(),
      .queue = options.queue,
      .long_calls = options.long_calls,
      .memory_bytes =
          options.memory_bytes > 0 ? options.memory_bytes : platform::UsableMemoryBytes() / 2};
}

UploadGuard::Limits UploadLimits(const api::Limits& limits, const pool::Capacity& capacity) {
  constexpr uint64_t kLeastBytes = uint64_t{160} << 20;
  constexpr uint64_t kLeastRequests = 16;
  const uint64_t bytes = std::max(kLeastBytes, kLeastRequests * limits.request_bytes);
  return {.connection_bytes = bytes, .total_bytes = std::max(bytes, capacity.memory_bytes / 4)};
}

}  // namespace

absl::Status StoppingError() {
  constexpr std::chrono::milliseconds kRetryDelay{50};
  return WithDetails(absl::UnavailableError("the server is stopping"),
                     {.retry_delay = kRetryDelay});
}

ServerState::ServerState(ServerOptions server_options, const std::vector<std::string>& tokens)
    : options(std::move(server_options)),
      capacity(CapacityOf(options)),
      authenticator(tokens),
      log(options.log_level),
      sessions("sessions", options.sessions),
      buffers("buffer bytes", options.buffer_bytes, kUncountedBytes),
      reflection_streams("reflection streams", kMostReflectionStreams),
      uploads(UploadLimits(options.limits, capacity), log),
      inline_call{.limits = InlineLimits(options.limits), .trials = &metrics.trials},
      pool(capacity) {
  metrics.gauges = {
      {"polyrules_sessions", "Open sessions.", [this] { return sessions.used(); }},
      {"polyrules_queue_depth", "Calls that wait to start.", [this] { return pool.queued(); }},
      {"polyrules_running_calls", "Calls that share the workers.",
       [this] { return pool.running(); }},
      {"polyrules_memory_bytes", "The shares of working memory that running calls hold.",
       [this] { return pool.memory_bytes(); }},
      {"polyrules_buffer_bytes", "Of queued requests, unread replies and large sessions.",
       [this] { return buffers.used(); }},
  };
}

api::Call ServerState::CallFor(pool::Job& job) {
  api::Call call{
      .limits = options.limits,
      .cancelled = [&job] { return job.ShouldStop(); },
      .run_together = [&job](int threads,
                             const std::function<void()>& work) { job.RunTogether(threads, work); },
      .trials = &metrics.trials};
  if (call.limits.threads == 0) call.limits.threads = capacity.workers;
  return call;
}

}  // namespace polyrules::rpc
