#include "server/grpc/service.h"

#include <algorithm>

#include "grpcpp/impl/codegen/server_callback_handlers.h"
#include "polyrules/v1/session.pb.h"

namespace polyrules::rpc {

// This does what the generated code of a "raw callback" service does.
RawService::RawService(const google::protobuf::ServiceDescriptor& service, House& house) {
  using grpc::ByteBuffer;
  using grpc::CallbackServerContext;
  namespace wiring = grpc::internal;
  for (int i = 0; i < service.method_count(); ++i) {
    const google::protobuf::MethodDescriptor& descriptor = *service.method(i);
    const auto method = std::ranges::find(api::Methods(), &descriptor, &api::Method::descriptor);
    doors_.push_back({house, descriptor, house.metrics.methods[descriptor.name()],
                      method == api::Methods().end() ? nullptr : &*method});
    const Door& door = doors_.back();
    const auto add = [&](wiring::RpcMethod::RpcType type, wiring::MethodHandler* handler) {
      AddMethod(new wiring::RpcServiceMethod(paths_.emplace_back(api::PathOf(descriptor)).c_str(),
                                             type, nullptr));
      MarkMethodRawCallback(i, handler);
    };
    if (descriptor.client_streaming()) {
      const auto start = descriptor.input_type() == v1::SessionRequest::descriptor()
                             ? StartSession
                             : StartEnvironments;
      add(wiring::RpcMethod::BIDI_STREAMING,
          new wiring::CallbackBidiHandler<ByteBuffer, ByteBuffer>(
              [&door, start](CallbackServerContext* context) { return start(door, *context); }));
    } else if (descriptor.server_streaming()) {
      add(wiring::RpcMethod::SERVER_STREAMING,
          new wiring::CallbackServerStreamingHandler<ByteBuffer, ByteBuffer>(
              [&door](CallbackServerContext* context, const ByteBuffer* request) {
                return StartStream(door, *context, *request);
              }));
    } else {
      add(wiring::RpcMethod::NORMAL_RPC,
          new wiring::CallbackUnaryHandler<ByteBuffer, ByteBuffer>(
              [&door](CallbackServerContext* context, const ByteBuffer* request,
                      ByteBuffer* reply) { return StartUnary(door, *context, *request, *reply); }));
    }
  }
}

}  // namespace polyrules::rpc
