#include "server/grpc/server.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string>
#include <utility>

#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_builder.h"
#include "polyrules/v1/rules.grpc.pb.h"
#include "server/api/parse.h"
#include "server/api/rules.h"
#include "server/grpc/transport.h"

namespace polyrules::rpc {
namespace {

using grpc::ServerContext;

constexpr std::chrono::seconds kGracePeriod{1};

// Clients lose the status code if its text passes 8 KiB, and escaping can triple the text.
constexpr size_t kLongestError = 2000;

// gRPC checks a request's size only after buffering it, so the buffers need a bound of their own.
constexpr uint64_t kLeastBufferBytes = uint64_t{64} << 20;
constexpr uint64_t kBufferedRequests = 16;

grpc::Status ToGrpc(const absl::Status& status) {
  std::string text(status.message());
  if (text.size() > kLongestError) {
    size_t end = kLongestError;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    text.replace(end, std::string::npos, "...");
  }
  return {static_cast<grpc::StatusCode>(status.code()), text};
}

class RulesService final : public v1::Rules::Service {
 public:
  explicit RulesService(const api::Limits& limits) : limits_(limits) {}

#define POLYRULES_RPC(Name)                                                   \
  grpc::Status Name(ServerContext* context, const v1::Name##Request* request, \
                    v1::Name##Response* response) override {                  \
    return Answer(api::Name, *context, *request, *response);                  \
  }
  POLYRULES_RPC(Apply)
  POLYRULES_RPC(ApplyBatch)
  POLYRULES_RPC(Simulate)
  POLYRULES_RPC(Odds)
  POLYRULES_RPC(Parse)
  POLYRULES_RPC(ListRulesets)
  POLYRULES_RPC(ListTallies)
  POLYRULES_RPC(ListObjects)
  POLYRULES_RPC(ListSpecies)
#undef POLYRULES_RPC

 private:
  template <typename Request, typename Response>
  grpc::Status Answer(absl::StatusOr<Response> (*function)(const Request&, const api::Call&),
                      ServerContext& context, const Request& request, Response& response) const {
    context.AddTrailingMetadata(kMostTrialsTrailer, std::to_string(limits_.trials));
    // IsCancelled polls a queue that only a few threads may poll at once. It covers deadlines too.
    std::mutex polling;
    const auto cancelled = [&] {
      const std::scoped_lock lock(polling);
      return context.IsCancelled();
    };
    absl::StatusOr<Response> result =
        function(request, {.limits = limits_, .cancelled = cancelled});
    if (!result.ok()) return ToGrpc(result.status());
    response = *std::move(result);
    return grpc::Status::OK;
  }

  api::Limits limits_;
};

class GrpcServer final : public Server {
 public:
  GrpcServer(Address address, const api::Limits& limits)
      : address_(std::move(address)), service_(limits) {
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address_.ToString(), grpc::InsecureServerCredentials(), &port);
    // Otherwise a second server would silently take half of the first one's connections.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.SetMaxReceiveMessageSize(static_cast<int>(limits.request_bytes));
    builder.SetResourceQuota(grpc::ResourceQuota().Resize(
        std::max(kLeastBufferBytes, kBufferedRequests * limits.request_bytes)));
    // A compressed request is inflated outside that quota.
    for (const auto algorithm : {GRPC_COMPRESS_GZIP, GRPC_COMPRESS_DEFLATE}) {
      builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
    }
    builder.RegisterService(&service_);
    server_ = builder.BuildAndStart();
    if (!listening()) return;
    address_.port = static_cast<uint16_t>(port);
    server_->GetHealthCheckService()->SetServingStatus(v1::Rules::service_full_name(), true);
  }

  ~GrpcServer() override {
    if (!listening()) return;
    server_->GetHealthCheckService()->Shutdown();
    server_->Shutdown(std::chrono::system_clock::now() + kGracePeriod);
  }

  bool listening() const { return server_ != nullptr; }
  const Address& address() const override { return address_; }

 private:
  Address address_;
  RulesService service_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Address& address,
                                                      const api::Limits& limits) {
  QuietenGrpc();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  auto server = std::make_unique<GrpcServer>(address, limits);
  if (!server->listening()) {
    return absl::UnavailableError(
        "can't listen on " + address.ToString() +
        ": the port is taken or reserved, or the host isn't this machine");
  }
  return server;
}

}  // namespace polyrules::rpc
