#include "bench/load/echo.h"

#include <array>
#include <cstdint>
#include <iostream>
#include <memory>
#include <vector>

#include "grpcpp/grpcpp.h"
#include "polyrules/v1/rules.grpc.pb.h"
#include "polyrules/v1/session.grpc.pb.h"
#include "server/grpc/bytes.h"
#include "server/grpc/transport.h"

namespace polyrules::load {
namespace {

using grpc::ByteBuffer;

ByteBuffer ReplyTo(const ByteBuffer& request) {
  static std::array<char, 1 << 16> zeros{};
  const rpc::ReceivedBytes received(request);
  const std::string_view text = received.view();
  const size_t bytes =
      text.size() < 2 ? 0 : static_cast<uint8_t>(text[0]) | static_cast<uint8_t>(text[1]) << 8;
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

class EchoRules final : public v1::Rules::WithRawCallbackMethod_Apply<v1::Rules::Service> {
  grpc::ServerUnaryReactor* Apply(grpc::CallbackServerContext* context, const ByteBuffer* request,
                                  ByteBuffer* reply) override {
    *reply = ReplyTo(*request);
    grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
    reactor->Finish(grpc::Status::OK);
    return reactor;
  }
};

class EchoSessions final
    : public v1::Sessions::WithRawCallbackMethod_Session<v1::Sessions::Service> {
  EchoStream* Session(grpc::CallbackServerContext* /*context*/) override { return new EchoStream; }
};

}  // namespace

void AskEchoFor(size_t reply_bytes, std::string& request) {
  request.at(0) = static_cast<char>(reply_bytes);
  request.at(1) = static_cast<char>(reply_bytes >> 8);
}

absl::Status ServeEcho() {
  EchoRules rules;
  EchoSessions sessions;
  int port = 0;
  rpc::TuneForServing();
  grpc::ServerBuilder builder;
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&rules).RegisterService(&sessions);
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) return absl::UnavailableError("can't listen on loopback");
  std::cout << "listening on 127.0.0.1:" << port << std::endl;
  server->Wait();
  return absl::OkStatus();
}

}  // namespace polyrules::load
