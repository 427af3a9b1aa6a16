// The life of each kind of call.

#ifndef POLYRULES_SERVER_GRPC_CALLS_H_
#define POLYRULES_SERVER_GRPC_CALLS_H_

#include "grpcpp/support/server_callback.h"
#include "server/api/methods.h"
#include "server/grpc/house.h"

namespace polyrules::rpc {

// One RPC of one server.
struct Door {
  House& house;
  const google::protobuf::MethodDescriptor& descriptor;
  Metrics::OfMethod& counts;
  const api::Method* method = nullptr;  // Null for a conversation.

  grpc::Status Close(const grpc::CallbackServerContext& context, Clock::time_point start,
                     const absl::Status& status) const {
    return house.Close(context, descriptor.name(), counts, start, status);
  }
};

grpc::ServerUnaryReactor* StartUnary(const Door& door, grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request, grpc::ByteBuffer& reply);

grpc::ServerWriteReactor<grpc::ByteBuffer>* StartStream(const Door& door,
                                                        grpc::CallbackServerContext& context,
                                                        const grpc::ByteBuffer& request);

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* StartSession(
    const Door& door, grpc::CallbackServerContext& context);

grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* StartEnvironments(
    const Door& door, grpc::CallbackServerContext& context);

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_CALLS_H_
