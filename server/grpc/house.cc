#include "server/grpc/house.h"

#include <algorithm>
#include <thread>
#include <vector>

namespace polyrules::rpc {
namespace {

// Clients lose the status code if its text passes 8 KiB, and escaping can triple the text.
constexpr size_t kLongestError = 2000;
// A stream costs about this much anyway.
constexpr size_t kFreeBytes = 16 << 10;

api::Limits BriefLimits(api::Limits limits) {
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

std::string Shortened(absl::string_view message) {
  size_t end = std::min(message.size(), kLongestError);
  if (end == message.size()) return std::string(message);
  while (end > 0 && (static_cast<unsigned char>(message[end]) & 0xC0U) == 0x80U) --end;
  return std::string(message.substr(0, end)) + "...";
}

LogLevel LevelOf(const absl::Status& status) {
  if (status.ok() || absl::IsCancelled(status)) return LogLevel::kDebug;
  return absl::IsInternal(status) || absl::IsUnauthenticated(status) ? LogLevel::kWarning
                                                                     : LogLevel::kInfo;
}

}  // namespace

House::House(ServerOptions server_options, const std::vector<std::string>& tokens)
    : options(std::move(server_options)),
      log(options.log_level),
      sessions("sessions", options.sessions),
      buffers("buffer bytes", options.buffer_bytes),
      brief{.limits = BriefLimits(options.limits), .trials = &metrics.trials},
      doorkeeper_(tokens),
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

absl::Status House::Admit(const grpc::CallbackServerContext& context) const {
  if (!doorkeeper_.is_open()) {
    const auto header = context.client_metadata().find("authorization");
    if (header == context.client_metadata().end())
      return absl::UnauthenticatedError("the server needs a bearer token");
    if (!doorkeeper_.Admits({header->second.data(), header->second.size()}))
      return absl::UnauthenticatedError("the token is wrong");
  }
  return draining ? absl::UnavailableError("the server is stopping") : absl::OkStatus();
}

grpc::Status House::Close(const grpc::CallbackServerContext& context, const std::string& method,
                          Metrics::OfMethod& counts, Clock::time_point start,
                          const absl::Status& status) {
  const Clock::duration taken = Clock::now() - start;
  counts.Record(status.code(), taken);
  const std::string text = Shortened(status.message());
  if (const LogLevel level = LevelOf(status); log.Wants(level)) {
    log.Write(level, "call",
              {{"method", method},
               {"code", absl::StatusCodeToString(status.code())},
               {"seconds", std::chrono::duration<double>(taken).count()},
               {"peer", context.peer()},
               {"error", text}});
  }
  return {static_cast<grpc::StatusCode>(status.code()), text};
}

api::Call House::CallOn(pool::Job& job) {
  api::Call call{
      .limits = options.limits,
      .cancelled = [&job] { return job.ShouldStop(); },
      .run_together = [&job](int threads,
                             const std::function<void()>& work) { job.RunTogether(threads, work); },
      .trials = &metrics.trials};
  if (call.limits.threads == 0) call.limits.threads = Workers(options);
  return call;
}

absl::Status House::Hold(size_t bytes, pool::Quota::Lease& lease) {
  return lease.Resize(bytes > kFreeBytes ? bytes : 0);
}

void House::Watch(std::shared_ptr<Guest> guest) {
  const std::scoped_lock lock(mutex_);
  guests_.insert(std::move(guest));
}

void House::Forget(const std::shared_ptr<Guest>& guest) {
  const std::scoped_lock lock(mutex_);
  guests_.erase(guest);
}

void House::LookInOnAll() {
  std::unique_lock lock(mutex_);
  const std::vector<std::shared_ptr<Guest>> guests(guests_.begin(), guests_.end());
  lock.unlock();
  const Clock::time_point now = Clock::now();
  for (const std::shared_ptr<Guest>& guest : guests) guest->LookIn(now);
}

bool House::IsEmpty() const {
  const std::scoped_lock lock(mutex_);
  return guests_.empty();
}

Bytes::Bytes(const grpc::ByteBuffer& buffer) {
  if (!buffer.TrySingleSlice(&slice_).ok()) buffer.DumpToSingleSlice(&slice_);
}

grpc::ByteBuffer Serialize(const google::protobuf::Message& message) {
  grpc_slice raw = grpc_slice_malloc(message.ByteSizeLong());
  message.SerializeWithCachedSizesToArray(GRPC_SLICE_START_PTR(raw));
  const grpc::Slice slice(raw, grpc::Slice::STEAL_REF);
  return {&slice, 1};
}

}  // namespace polyrules::rpc
