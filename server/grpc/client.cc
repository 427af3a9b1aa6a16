#include "server/grpc/client.h"

#include <chrono>
#include <future>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "polyrules/v1/rules.pb.h"
#include "server/api/limits.h"
#include "server/grpc/transport.h"

namespace polyrules::rpc {
namespace {

using google::protobuf::Message;

constexpr int kConnectTimeoutMs = 5000;
constexpr std::chrono::milliseconds kPollInterval{10};

// Such as "/polyrules.v1.Rules/Apply". Each request type belongs to one RPC, declared beside it.
std::string MethodPath(const google::protobuf::Descriptor& request) {
  for (int i = 0; i < request.file()->service_count(); ++i) {
    const google::protobuf::ServiceDescriptor& service = *request.file()->service(i);
    for (int j = 0; j < service.method_count(); ++j) {
      if (service.method(j)->input_type() != &request) continue;
      return absl::StrCat("/", service.full_name(), "/", service.method(j)->name());
    }
  }
  return "/" + request.full_name();  // The server answers UNIMPLEMENTED.
}

}  // namespace

Client::Client(Address address) : address_(std::move(address)) {
  QuietenGrpc();
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  // Despite its name, this is how long one attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeoutMs);
  // gRPC would send even loopback calls to $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  channel_ = grpc::CreateCustomChannel("dns:///" + address_.ToString(),
                                       grpc::InsecureChannelCredentials(), arguments);
}

absl::Status Client::Call(const Message& request, Message& response,
                          const std::function<bool()>& cancelled) const {
  grpc::ClientContext context;
  return Call(context, request, response, cancelled);
}

absl::StatusOr<uint64_t> Client::MostTrials() const {
  grpc::ClientContext context;
  v1::ListTalliesResponse ignored;
  const absl::Status status = Call(context, v1::ListTalliesRequest(), ignored, {});
  if (!status.ok()) return status;
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto trailer = trailers.find(kMostTrialsTrailer);
  uint64_t trials = 0;
  const bool told = trailer != trailers.end() &&
                    absl::SimpleAtoi({trailer->second.data(), trailer->second.size()}, &trials);
  return told ? trials : api::Limits{}.trials;
}

absl::Status Client::Call(grpc::ClientContext& context, const Message& request, Message& response,
                          const std::function<bool()>& cancelled) const {
  // Shared, because the callback may still be inside set_value when the wait ends.
  const auto promise = std::make_shared<std::promise<grpc::Status>>();
  std::future<grpc::Status> finished = promise->get_future();
  const std::string method = MethodPath(*request.GetDescriptor());
  grpc::TemplatedGenericStub<Message, Message>(channel_).UnaryCall(
      &context, method, grpc::StubOptions(), &request, &response,
      [promise](grpc::Status status) { promise->set_value(std::move(status)); });
  while (finished.wait_for(kPollInterval) != std::future_status::ready) {
    if (cancelled && cancelled()) context.TryCancel();
  }
  const grpc::Status status = finished.get();
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE) {
    return absl::UnavailableError(absl::StrCat("no server answers at ", address_.ToString(), " (",
                                               status.error_message(), ")"));
  }
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

}  // namespace polyrules::rpc
