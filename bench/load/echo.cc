#include "bench/load/echo.h"

#include <array>
#include <cstdint>
#include <iostream>
#include <memory>
#include <vector>

#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/codegen/server_callback_handlers.h"
#include "grpcpp/impl/service_type.h"
#include "server/grpc/transport.h"

namespace polyrules::load {
namespace {

using grpc::ByteBuffer;

ByteBuffer ReplyTo(const ByteBuffer& request) {
  static std::array<char, 1 << 16> zeros{};
  grpc::Slice whole;
  if (!request.TrySingleSlice(&whole).ok()) request.DumpToSingleSlice(&whole).ok();
  const size_t bytes = whole.size() < 2 ? 0 : whole.begin()[0] | whole.begin()[1] << 8;
  const grpc::Slice reply(zeros.data(), bytes, grpc::Slice::STATIC_SLICE);
  return {&reply, 1};
}

class EchoStream final : public grpc::ServerBidiReactor<ByteBuffer, ByteBuffer> {
 public:
  EchoStream() { StartRead(&request_); }

  void OnReadDone(bool ok) override {
    if (!ok) return Finish(grpc::Status::OK);
    reply_ = ReplyTo(request_);
    StartWrite(&reply_);
  }

  void OnWriteDone(bool ok) override {
    if (!ok) return Finish(grpc::Status::CANCELLED);
    StartRead(&request_);
  }

  void OnDone() override { delete this; }

 private:
  ByteBuffer request_;
  ByteBuffer reply_;
};

// What gRPC's plugin generates for raw callback methods.
class EchoService final : public grpc::Service {
 public:
  EchoService() {
    using grpc::internal::RpcMethod;
    using grpc::internal::RpcServiceMethod;
    AddMethod(new RpcServiceMethod(kApplyPath, RpcMethod::NORMAL_RPC, nullptr));
    MarkMethodRawCallback(0, new grpc::internal::CallbackUnaryHandler<ByteBuffer, ByteBuffer>(
                                 [](grpc::CallbackServerContext* context, const ByteBuffer* request,
                                    ByteBuffer* reply) {
                                   *reply = ReplyTo(*request);
                                   grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
                                   reactor->Finish(grpc::Status::OK);
                                   return reactor;
                                 }));
    AddMethod(new RpcServiceMethod(kSessionPath, RpcMethod::BIDI_STREAMING, nullptr));
    MarkMethodRawCallback(1, new grpc::internal::CallbackBidiHandler<ByteBuffer, ByteBuffer>(
                                 [](grpc::CallbackServerContext*) { return new EchoStream; }));
  }
};

}  // namespace

void AskEchoFor(size_t reply_bytes, std::string& request) {
  request.at(0) = static_cast<char>(reply_bytes);
  request.at(1) = static_cast<char>(reply_bytes >> 8);
}

absl::Status ServeEcho() {
  EchoService service;
  int port = 0;
  rpc::TuneForServing();
  grpc::ServerBuilder builder;
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&service);
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) return absl::UnavailableError("can't listen on loopback");
  std::cout << "listening on 127.0.0.1:" << port << std::endl;
  server->Wait();
  return absl::OkStatus();
}

}  // namespace polyrules::load
