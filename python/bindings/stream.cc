#include "python/bindings/stream.h"

#include <chrono>
#include <tuple>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "python/bindings/fork.h"
#include "python/bindings/gate.h"
#include "python/bindings/link.h"
#include "server/api/methods.h"

namespace polyrules::python {
namespace {

using google::protobuf::Message;
using Clock = std::chrono::system_clock;

constexpr std::chrono::milliseconds kPollInterval{10};
// For the server to agree to the end, so that it doesn't count the stream as cancelled.
constexpr std::chrono::milliseconds kPartingTime{100};

}  // namespace

class Stream::Call {
 public:
  Call(rpc::Connection connection, const google::protobuf::MethodDescriptor& method)
      : connection_(std::move(connection)) {
    connection_.Authorize(context_);
    // The headers go with the first request, so starting has no completion to wait for.
    context_.set_initial_metadata_corked(true);
    call_ = grpc::TemplatedGenericStub<Message, Message>(connection_.channel())
                .PrepareCall(&context_, api::PathOf(method), &queue_);
    call_->StartCall(nullptr);
  }

  absl::Status Exchange(const Message& request, Message& response, Patience& patience) {
    const auto is_over = [&] { return patience.IsOver(); };
    bool written = false;
    bool read = false;
    call_->Write(request, &written);
    call_->Read(&response, &read);
    Await(2, is_over);
    if (read) return patience.Explain(absl::OkStatus());
    const absl::Status status = Finish(is_over);
    return patience.Explain(status.ok() ? absl::UnavailableError("the server ended the stream")
                                        : status);
  }

  void Part() {
    if (finished_) return;
    const auto is_over = [end = Clock::now() + kPartingTime] { return Clock::now() >= end; };
    bool written = false;
    call_->WritesDone(&written);
    Await(1, is_over);
    Finish(is_over).IgnoreError();
  }

 private:
  // Each tag is the bool that takes its operation's success.
  void Await(int operations, absl::FunctionRef<bool()> is_over) {
    while (operations > 0) {
      void* tag = nullptr;
      bool ok = false;
      if (queue_.AsyncNext(&tag, &ok, Clock::now() + kPollInterval) ==
          grpc::CompletionQueue::GOT_EVENT) {
        *static_cast<bool*>(tag) = ok;
        --operations;
      } else if (is_over()) {
        context_.TryCancel();
      }
    }
  }

  absl::Status Finish(absl::FunctionRef<bool()> is_over) {
    grpc::Status status;
    call_->Finish(&status, &finished_);
    Await(1, is_over);
    return connection_.Explain(status);
  }

  const rpc::Connection connection_;
  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<Message, Message>> call_;
  bool finished_ = false;
};

Stream::Stream(std::shared_ptr<Link> link, const google::protobuf::MethodDescriptor& method)
    : link_(std::move(link)), method_(method), generation_(Generation()) {}

Stream::~Stream() {
  if (generation_ != Generation()) std::ignore = call_.release();
  if (call_ == nullptr) return;
  const InsideGate inside;
  call_->Part();
  call_.reset();
}

absl::Status Stream::Exchange(const Message& request, Message& response) {
  if (generation_ != Generation()) {
    return absl::UnavailableError(
        "the stream belongs to the process that this one was forked from; open another");
  }
  if (busy_.exchange(true))
    return absl::FailedPreconditionError("another call is using the stream");
  const absl::Cleanup done = [this] { busy_ = false; };
  if (!ending_.ok()) return ending_;

  const InsideGate inside;
  Patience patience(link_->timeout());
  if (call_ != nullptr) {
    ending_ = call_->Exchange(request, response, patience);
  } else {
    // The server holds nothing yet, so the first exchange can be repeated.
    ending_ = link_->WithConnection([&](const rpc::Connection& connection) {
      call_ = std::make_unique<Call>(connection, method_);
      return call_->Exchange(request, response, patience);
    });
  }
  if (!ending_.ok()) call_.reset();
  return ending_;
}

}  // namespace polyrules::python
