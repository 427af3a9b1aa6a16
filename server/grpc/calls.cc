#include "server/grpc/calls.h"

#include "server/grpc/pooled_call.h"
#include "server/grpc/status.h"
#include "server/grpc/transport.h"

namespace polyrules::rpc {
namespace {

using google::protobuf::Message;

constexpr size_t kLargestInlineReply = 16 << 10;

absl::Status Answer(const Route& route, const ReceivedRequest& request, const api::Call& call,
                    api::Reply reply) {
  return request.Read(call.limits.request_bytes, [&](std::string_view bytes) {
    return route.method->answer(bytes, call, reply);
  });
}

class UnaryCall final : public PooledCall<grpc::ServerUnaryReactor> {
 public:
  using PooledCall::PooledCall;

  void Start(const ReceivedRequest& request, grpc::ByteBuffer& reply) {
    const auto work = [this, request, &reply](const api::Call& call, pool::Job& job) {
      absl::Status status = Answer(route_, request, call,
                                   [&](const Message& message) { reply = Serialize(message); });
      if (!job.is_interrupted()) return status;
      // An interrupted call may have settled for a rougher answer.
      reply.Clear();
      return absl::CancelledError();
    };
    Submit(request.held_bytes(), work, [this, &reply](absl::Status status) {
      if (status.ok()) status = message_bytes_.Resize(reply.Length());
      if (!status.ok()) reply.Clear();
      End(status);
    });
  }
};

// Each message supersedes the one before it, so a slow reader costs the room of two.
class StreamCall final : public PooledCall<WriteReactor> {
 public:
  using PooledCall::PooledCall;

  void Start(const ReceivedRequest& request) {
    absl::Status admitted = AdmitCall(route_, context_);
    admitted.Update(request.status());
    if (!admitted.ok()) {
      const Lock lock(mutex_);
      return End(admitted);
    }
    const auto work = [this, request](const api::Call& call, pool::Job& job) {
      return Answer(route_, request, call, [&](const Message& message) {
        job.Commit();
        grpc::ByteBuffer latest = Serialize(message);
        const Lock lock(mutex_);
        next_.Swap(&latest);
        Advance();
      });
    };
    Submit(request.held_bytes(), work, [this](absl::Status status) {
      if (status.ok()) status = message_bytes_.Resize(next_.Length() + sent_.Length());
      if (!status.ok()) next_.Clear();
      outcome_ = status;
      Advance();
    });
  }

  void OnWriteDone(bool /*ok*/) override {
    const Lock lock(mutex_);
    writing_since_.reset();
    sent_.Clear();
    Advance();
  }

 private:
  void Advance() {
    if (sent_.Valid()) return;
    if (next_.Valid() && cancellation_.ok()) {
      sent_.Swap(&next_);
      writing_since_ = Clock::now();
      StartWrite(&sent_);
    } else if (outcome_) {
      End(cancellation_.ok() ? *outcome_ : cancellation_);
    }
  }

  grpc::ByteBuffer sent_;
  grpc::ByteBuffer next_;
  std::optional<absl::Status> outcome_;
};

}  // namespace

absl::Status AdmitCall(const Route& route, const grpc::CallbackServerContext& context) {
  // gRPC builds the map of headers on first use, which an open server can spare.
  if (route.state.authenticator.is_open()) return absl::OkStatus();
  return route.state.authenticator.Check(AuthorizationOf(context));
}

grpc::Status EndCall(const Route& route, const grpc::CallbackServerContext& context,
                     Clock::time_point start, const absl::Status& status) {
  route.RecordCall(start, status, [&] { return context.peer(); });
  return ToGrpcStatus(status);
}

grpc::ServerUnaryReactor* StartUnary(const Route& route, grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request, grpc::ByteBuffer& reply) {
  ServerState& state = route.state;
  const Clock::time_point start = Clock::now();
  state.uploads.CountArrival(context.peer(), request.Length());
  absl::Status status = AdmitCall(route, context);
  const ReceivedRequest bytes(request, state.options.limits.request_bytes);
  status.Update(bytes.status());
  if (status.ok() && route.descriptor.input_type() == v1::ListTalliesRequest::descriptor()) {
    context.AddTrailingMetadata(kMostTrialsTrailer, std::to_string(state.options.limits.trials));
  }
  bool needs_pool = status.ok() && !route.method->scales_with_request;
  if (status.ok() && !needs_pool) {
    status = CatchExceptions([&] {
      return Answer(route, bytes, state.inline_call,
                    [&](const Message& message) { reply = Serialize(message); });
    });
    // A large reply needs watching until it is read.
    needs_pool = absl::IsResourceExhausted(status) || reply.Length() > kLargestInlineReply;
  }
  if (!needs_pool) {
    grpc::ServerUnaryReactor* reactor = context.DefaultReactor();
    reactor->Finish(EndCall(route, context, start, status));
    return reactor;
  }
  const auto call = std::make_shared<UnaryCall>(route, context, start);
  state.watchdog.Add(call);
  call->Start(bytes, reply);
  return call.get();
}

WriteReactor* StartStream(const Route& route, grpc::CallbackServerContext& context,
                          const grpc::ByteBuffer& request) {
  route.state.uploads.CountArrival(context.peer(), request.Length());
  const auto call = std::make_shared<StreamCall>(route, context, Clock::now());
  route.state.watchdog.Add(call);
  call->Start(ReceivedRequest(request, route.state.options.limits.request_bytes));
  return call.get();
}

}  // namespace polyrules::rpc
