#pragma once

#include <functional>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "server/grpc/connection.h"

namespace polyrules::rpc {

// Calls that block.
class Client {
 public:
  explicit Client(Connection connection) : connection_(std::move(connection)) {}

  // Calls the RPC that takes this type of request, and cancels it once `cancelled` is true.
  // `received` is told each time that `response` has been filled, which for a stream is repeatedly.
  // If the server says to try again later, it does, a few times.
  absl::Status Call(const google::protobuf::Message& request, google::protobuf::Message& response,
                    const std::function<bool()>& cancelled = {},
                    const std::function<void()>& received = {}) const;

 private:
  absl::Status CallOnce(const google::protobuf::Message& request,
                        google::protobuf::Message& response, const std::function<bool()>& cancelled,
                        const std::function<void()>& received) const;

  Connection connection_;
};

}  // namespace polyrules::rpc
