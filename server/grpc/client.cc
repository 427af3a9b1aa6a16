#include "server/grpc/client.h"

#include <chrono>

#include "absl/strings/str_cat.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "server/api/rpc/methods.h"
#include "server/grpc/bytes.h"

namespace polyrules::rpc {
namespace {

using google::protobuf::Message;

constexpr std::chrono::milliseconds kPollInterval{10};

}  // namespace

absl::Status Client::Call(const Message& request, Message& response,
                          const std::function<bool()>& cancelled,
                          const std::function<void()>& received) const {
  const google::protobuf::MethodDescriptor* method = api::MethodTaking(*request.GetDescriptor());
  if (method == nullptr)
    return absl::UnimplementedError(absl::StrCat("no RPC takes a ", request.GetTypeName()));
  grpc::ClientContext context;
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
  const auto call =
      grpc::GenericStub(connection_.channel()).PrepareCall(&context, api::PathOf(*method), &queue);
  call->StartCall(&queue);
  const bool is_open = succeeds();
  if (is_open) {
    call->WriteLast(Serialize(request), {}, &queue);
    succeeds();
  }
  bool is_garbled = false;
  while (is_open && !is_garbled) {
    grpc::ByteBuffer buffer;
    call->Read(&buffer, &queue);
    if (!succeeds()) break;
    const ReceivedBytes reply(buffer);
    is_garbled = !response.ParseFromArray(reply.view().data(), static_cast<int>(buffer.Length()));
    if (is_garbled) {
      context.TryCancel();
    } else if (received) {
      received();
    }
  }
  grpc::Status status;
  call->Finish(&status, &queue);
  succeeds();
  return is_garbled ? absl::InternalError("the server's reply can't be parsed")
                    : connection_.ToStatus(status);
}

}  // namespace polyrules::rpc
