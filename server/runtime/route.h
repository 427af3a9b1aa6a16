#pragma once

#include <exception>
#include <string>

#include "absl/functional/function_ref.h"
#include "server/methods/methods.h"
#include "server/runtime/server_state.h"

namespace polyrules::rpc {

// One RPC of one server, whatever its transport.
struct Route {
  Route(ServerState& server_state, const google::protobuf::MethodDescriptor& rpc);

  // Counts and logs a call that has ended.
  void RecordCall(Clock::time_point start, const absl::Status& status,
                  absl::FunctionRef<std::string()> peer) const;

  ServerState& state;
  const google::protobuf::MethodDescriptor& descriptor;
  const std::string name;
  Metrics::PerMethod& metrics;
  const api::Method* method = nullptr;  // Null for a lockstep stream.
};

// The text of an error, as it is sent and logged.
std::string ShortenError(absl::string_view message);

// A fault of the server's own must fail one call, and not the process.
template <typename Work>
auto CatchExceptions(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return pool::OverloadError("memory bytes", "the server is out of memory");
  } catch (const std::exception& error) {
    return absl::InternalError(error.what());
  }
}

}  // namespace polyrules::rpc
