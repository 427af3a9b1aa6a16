#include "server/grpc/client.h"

#include <chrono>

#include "absl/strings/numbers.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "server/api/methods.h"
#include "server/grpc/transport.h"

namespace polyrules::rpc {
namespace {

using google::protobuf::Message;

constexpr std::chrono::milliseconds kPollInterval{10};

}  // namespace

absl::Status Client::Call(const Message& request, Message& response,
                          const std::function<bool()>& cancelled,
                          const std::function<void()>& received) const {
  grpc::ClientContext context;
  return Call(context, request, response, cancelled, received);
}

absl::StatusOr<uint64_t> Client::MostTrials() const {
  grpc::ClientContext context;
  v1::ListTalliesResponse ignored;
  const absl::Status status = Call(context, v1::ListTalliesRequest(), ignored, {}, {});
  if (!status.ok()) return status;
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto trailer = trailers.find(kMostTrialsTrailer);
  uint64_t trials = 0;
  const bool told = trailer != trailers.end() &&
                    absl::SimpleAtoi({trailer->second.data(), trailer->second.size()}, &trials);
  return told ? trials : api::Limits{}.trials;
}

absl::Status Client::Call(grpc::ClientContext& context, const Message& request, Message& response,
                          const std::function<bool()>& cancelled,
                          const std::function<void()>& received) const {
  const google::protobuf::MethodDescriptor* method = api::MethodTaking(*request.GetDescriptor());
  if (method == nullptr) return absl::UnimplementedError("no RPC takes a " + request.GetTypeName());
  connection_.Authorize(context);
  grpc::CompletionQueue queue;
  const auto succeeds = [&] {
    void* tag = nullptr;
    bool ok = false;
    do {
      if (cancelled && cancelled()) context.TryCancel();
    } while (queue.AsyncNext(&tag, &ok, std::chrono::system_clock::now() + kPollInterval) ==
             grpc::CompletionQueue::TIMEOUT);
    return ok;
  };
  // On the wire, a unary call is a stream of one message each way.
  const auto call = grpc::TemplatedGenericStub<Message, Message>(connection_.channel())
                        .PrepareCall(&context, api::PathOf(*method), &queue);
  call->StartCall(&queue);
  bool is_open = succeeds();
  if (is_open) {
    call->WriteLast(request, {}, &queue);
    succeeds();
  }
  while (is_open) {
    call->Read(&response, &queue);
    is_open = succeeds();
    if (is_open && received) received();
  }
  grpc::Status status;
  call->Finish(&status, &queue);
  succeeds();
  return connection_.Explain(status);
}

}  // namespace polyrules::rpc
