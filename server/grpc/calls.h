// The life of each kind of gRPC call.

#pragma once

#include "grpcpp/server_context.h"
#include "grpcpp/support/server_callback.h"
#include "server/grpc/request.h"
#include "server/runtime/route.h"

namespace polyrules::rpc {

using WriteReactor = grpc::ServerWriteReactor<grpc::ByteBuffer>;
using BidiReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

grpc::ServerUnaryReactor* StartUnary(const Route& route, grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request, grpc::ByteBuffer& reply);
WriteReactor* StartStream(const Route& route, grpc::CallbackServerContext& context,
                          const grpc::ByteBuffer& request);
BidiReactor* StartSession(const Route& route, grpc::CallbackServerContext& context);
BidiReactor* StartEnvironment(const Route& route, grpc::CallbackServerContext& context);

// Checks the token.
absl::Status AdmitCall(const Route& route, const grpc::CallbackServerContext& context);
// Route::RecordCall, in gRPC's terms.
grpc::Status EndCall(const Route& route, const grpc::CallbackServerContext& context,
                     Clock::time_point start, const absl::Status& status);

}  // namespace polyrules::rpc
