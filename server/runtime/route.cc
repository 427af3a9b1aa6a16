#include "server/runtime/route.h"

#include <algorithm>

namespace polyrules::rpc {
namespace {

// Clients lose the status code if the trailers pass 8 KiB. Escaping can triple the text, and the
// details repeat it.
constexpr size_t kLongestError = 800;

LogLevel LevelOf(const absl::Status& status) {
  if (status.ok() || absl::IsCancelled(status)) return LogLevel::kDebug;
  return absl::IsInternal(status) || absl::IsUnauthenticated(status) ? LogLevel::kWarning
                                                                     : LogLevel::kInfo;
}

}  // namespace

std::string ShortenError(absl::string_view message) {
  size_t end = std::min(message.size(), kLongestError);
  if (end == message.size()) return std::string(message);
  while (end > 0 && (static_cast<unsigned char>(message[end]) & 0xC0U) == 0x80U) --end;
  return std::string(message.substr(0, end)) + "...";
}

Route::Route(ServerState& server_state, const google::protobuf::MethodDescriptor& rpc)
    : state(server_state), descriptor(rpc), name(rpc.name()), metrics(state.metrics.methods[name]) {
  const auto found = std::ranges::find(api::Methods(), &rpc, &api::Method::descriptor);
  if (found != api::Methods().end()) method = &*found;
}

void Route::RecordCall(Clock::time_point start, const absl::Status& status,
                       absl::FunctionRef<std::string()> peer) const {
  const Clock::duration taken = Clock::now() - start;
  metrics.Record(status.code(), taken);
  if (const LogLevel level = LevelOf(status); state.log.Wants(level)) {
    state.log.Write(level, "call",
                    {{"method", name},
                     {"code", absl::StatusCodeToString(status.code())},
                     {"seconds", std::chrono::duration<double>(taken).count()},
                     {"peer", peer()},
                     {"error", ShortenError(status.message())}});
  }
}

}  // namespace polyrules::rpc
