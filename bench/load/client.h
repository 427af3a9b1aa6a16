// Many calls and streams at once, as bytes.

#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/grpc/connection.h"

namespace polyrules::load {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline Clock::time_point After(Clock::time_point start, Seconds length) {
  return start + std::chrono::duration_cast<Clock::duration>(length);
}

// The code is kCancelled if the client gave up waiting. With an error, `reply` is gRPC's name for
// the server that had the call, if one did.
using OnReply = std::function<void(absl::StatusCode code, std::string_view reply)>;

class Stream {
 public:
  virtual ~Stream() = default;
  // Writes one message and reads one. Nothing may be sent until then, or after an error.
  virtual void Send(const std::string& request, OnReply on_reply) = 0;
};

// One thread of its own runs every callback, under the lock that callers must hold too, so what is
// built on it needs no other. Requests aren't copied, and must outlive the client.
class AsyncClient {
 public:
  // Calls and streams take the connections in turn.
  static absl::StatusOr<std::unique_ptr<AsyncClient>> Connect(const rpc::Address& address,
                                                              const rpc::ClientSecurity& security,
                                                              int connections);
  // With gRPC's own balancing, by round_robin on every other connection and pick_first on the rest.
  // A call waits until one of the replicas can be reached, but is never repeated.
  static std::unique_ptr<AsyncClient> ConnectToReplicas(std::span<const rpc::Address> replicas,
                                                        int connections);
  virtual ~AsyncClient() = default;

  [[nodiscard]] virtual std::unique_lock<std::mutex> Lock() = 0;
  virtual void Call(const std::string& path, const std::string& request,
                    std::optional<Clock::time_point> deadline, OnReply on_reply) = 0;
  // It is cancelled when it is dropped, which must be before the client is.
  virtual std::shared_ptr<Stream> OpenStream(const std::string& path) = 0;

  // Without the lock. Returns once every callback has run, cancelling what is unanswered at
  // `limit`.
  virtual void Drain(Clock::time_point limit) = 0;
};

}  // namespace polyrules::load
