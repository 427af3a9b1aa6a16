#ifndef POLYRULES_SERVER_GRPC_CLIENT_H_
#define POLYRULES_SERVER_GRPC_CLIENT_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "server/grpc/address.h"

namespace grpc {
class Channel;
class ClientContext;
}  // namespace grpc

namespace polyrules::rpc {

// A connection to a server. Calls fail with UNAVAILABLE if none is there; they don't wait for one.
class Client {
 public:
  explicit Client(Address address);

  // Calls the RPC that takes this type of request, and cancels it once `cancelled` is true.
  absl::Status Call(const google::protobuf::Message& request, google::protobuf::Message& response,
                    const std::function<bool()>& cancelled = {}) const;

  // The server's limit on trials.
  absl::StatusOr<uint64_t> MostTrials() const;

 private:
  absl::Status Call(grpc::ClientContext& context, const google::protobuf::Message& request,
                    google::protobuf::Message& response,
                    const std::function<bool()>& cancelled) const;

  Address address_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_CLIENT_H_
