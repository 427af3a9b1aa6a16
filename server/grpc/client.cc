#include "server/grpc/client.h"

#include <chrono>
#include <thread>

#include "absl/random/random.h"
#include "absl/strings/str_cat.h"
#include "core/error_details.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "server/grpc/bytes.h"
#include "server/methods/methods.h"

namespace polyrules::rpc {
namespace {

using google::protobuf::Message;

constexpr std::chrono::milliseconds kPollInterval{10};
constexpr int kMostRetries = 5;

}  // namespace

absl::Status Client::Call(const Message& request, Message& response,
                          const std::function<bool()>& cancelled,
                          const std::function<void()>& received) const {
  bool has_replied = false;
  const auto note_reply = [&] {
    has_replied = true;
    if (received) received();
  };
  for (int retries = 0;; ++retries) {
    absl::Status status = CallOnce(request, response, cancelled, note_reply);
    const std::chrono::milliseconds delay = DetailsOf(status).retry_delay;
    if (delay.count() == 0 || has_replied || retries == kMostRetries) return status;
    // At random, so that the clients that were refused together don't return together.
    const auto end = std::chrono::steady_clock::now() +
                     delay * (1 << retries) * absl::Uniform(absl::BitGen(), 1.0, 1.5);
    for (; std::chrono::steady_clock::now() < end; std::this_thread::sleep_for(kPollInterval)) {
      if (cancelled && cancelled()) return absl::CancelledError("the call was cancelled");
    }
  }
}

absl::Status Client::CallOnce(const Message& request, Message& response,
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
    } else {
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
