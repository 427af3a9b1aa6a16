// What all the calls of one server share.

#ifndef POLYRULES_SERVER_GRPC_HOUSE_H_
#define POLYRULES_SERVER_GRPC_HOUSE_H_

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_set>

#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "server/api/rules.h"
#include "server/grpc/log.h"
#include "server/grpc/metrics.h"
#include "server/grpc/secrets.h"
#include "server/pool/pool.h"

namespace polyrules::rpc {

using Clock = std::chrono::steady_clock;

// A call that lasts, and that the server looks in on.
class Guest {
 public:
  virtual ~Guest() = default;
  // A few times a second, and at once when the server starts to drain.
  virtual void LookIn(Clock::time_point now) = 0;
};

class House {
 public:
  House(ServerOptions server_options, const std::vector<std::string>& tokens);

  // Whether a new call may come in.
  absl::Status Admit(const grpc::CallbackServerContext& context) const;
  // Counts and logs a call that has ended. Returns the status for gRPC.
  grpc::Status Close(const grpc::CallbackServerContext& context, const std::string& method,
                     Metrics::OfMethod& counts, Clock::time_point start,
                     const absl::Status& status);

  // For work on the pool.
  api::Call CallOn(pool::Job& job);
  // Holds a reply's bytes against the buffers until it has been read, if it is large.
  static absl::Status Hold(size_t bytes, pool::Quota::Lease& lease);

  void Watch(std::shared_ptr<Guest> guest);
  void Forget(const std::shared_ptr<Guest>& guest);
  void LookInOnAll();
  bool IsEmpty() const;

  const ServerOptions options;
  Log log;
  Metrics metrics;
  pool::Quota sessions;
  pool::Quota buffers;
  // With limits so small that what passes them can be answered on gRPC's own thread. The rest is
  // refused with RESOURCE_EXHAUSTED, and then goes to the pool.
  const api::Call brief;
  std::atomic<bool> draining = false;

 private:
  Doorkeeper doorkeeper_;
  mutable std::mutex mutex_;
  std::unordered_set<std::shared_ptr<Guest>> guests_;

 public:
  pool::Pool pool;  // Last, so that its work ends first.
};

// A received message, in one piece.
class Bytes {
 public:
  Bytes() = default;
  explicit Bytes(const grpc::ByteBuffer& buffer);

  std::string_view view() const {
    return {reinterpret_cast<const char*>(slice_.begin()), slice_.size()};
  }

 private:
  grpc::Slice slice_;
};

grpc::ByteBuffer Serialize(const google::protobuf::Message& message);

// A fault of the server's own must fail one call, and not the process.
template <typename Work>
absl::Status Guarded(Work work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("the server is out of memory");
  } catch (const std::exception& error) {
    return absl::InternalError(error.what());
  }
}

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_HOUSE_H_
