#include "server/grpc/calls.h"

#include "server/grpc/pooled_call.h"
#include "server/grpc/transport.h"

namespace polyrules::rpc {
namespace {

using google::protobuf::Message;

constexpr size_t kLargestBriefReply = 16 << 10;

class UnaryCall final : public PooledCall<grpc::ServerUnaryReactor> {
 public:
  using PooledCall::PooledCall;

  void Start(const Bytes& request, grpc::ByteBuffer& reply) {
    const auto work = [this, request, &reply](const api::Call& call) {
      return door_.method->answer(request.view(), call,
                                  [&](const Message& message) { reply = Serialize(message); });
    };
    Submit(request.view().size(), work, [this, &reply](absl::Status status) {
      if (status.ok()) status = House::Hold(reply.Length(), message_bytes_);
      if (!status.ok()) reply.Clear();
      End(status);
    });
  }
};

// Each message supersedes the one before it, so a slow reader costs the room of two.
class StreamCall final : public PooledCall<grpc::ServerWriteReactor<grpc::ByteBuffer>> {
 public:
  using PooledCall::PooledCall;

  void Start(const Bytes& request) {
    if (const absl::Status admitted = house_.Admit(context_); !admitted.ok()) {
      const Lock lock(mutex_);
      return End(admitted);
    }
    const auto work = [this, request](const api::Call& call) {
      return door_.method->answer(request.view(), call, [&](const Message& message) {
        grpc::ByteBuffer latest = Serialize(message);
        const Lock lock(mutex_);
        next_.Swap(&latest);
        Advance();
      });
    };
    Submit(request.view().size(), work, [this](absl::Status status) {
      if (status.ok()) status = House::Hold(next_.Length() + sent_.Length(), message_bytes_);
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

grpc::ServerUnaryReactor* StartUnary(const Door& door, grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request, grpc::ByteBuffer& reply) {
  House& house = door.house;
  const Clock::time_point start = Clock::now();
  absl::Status status = house.Admit(context);
  const Bytes bytes = status.ok() ? Bytes(request) : Bytes();
  if (status.ok() && door.descriptor.input_type() == v1::ListTalliesRequest::descriptor()) {
    context.AddTrailingMetadata(kMostTrialsTrailer, std::to_string(house.options.limits.trials));
  }
  bool needs_pool = status.ok() && !door.method->scales_with_request;
  if (status.ok() && !needs_pool) {
    status = Guarded([&] {
      return door.method->answer(bytes.view(), house.brief,
                                 [&](const Message& message) { reply = Serialize(message); });
    });
    // A large reply needs watching until it is read.
    needs_pool = absl::IsResourceExhausted(status) || reply.Length() > kLargestBriefReply;
  }
  if (!needs_pool) {
    grpc::ServerUnaryReactor* reactor = context.DefaultReactor();
    reactor->Finish(door.Close(context, start, status));
    return reactor;
  }
  const auto call = std::make_shared<UnaryCall>(door, context, start);
  house.Watch(call);
  call->Start(bytes, reply);
  return call.get();
}

grpc::ServerWriteReactor<grpc::ByteBuffer>* StartStream(const Door& door,
                                                        grpc::CallbackServerContext& context,
                                                        const grpc::ByteBuffer& request) {
  const auto call = std::make_shared<StreamCall>(door, context, Clock::now());
  door.house.Watch(call);
  call->Start(Bytes(request));
  return call.get();
}

}  // namespace polyrules::rpc
