#include "server/grpc/standard_services.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>

#include "grpc/health/v1/health.pb.h"
#include "server/api/read/wire.h"
#include "server/grpc/reflection.h"
#include "server/grpc/request.h"
#include "server/grpc/status.h"

namespace polyrules::rpc {
namespace {

using grpc::health::v1::HealthCheckResponse;

constexpr uint64_t kLargestStandardRequest = 4096;
// A tool that has asked nothing for so long has what it needs.
constexpr std::chrono::seconds kReflectionPause{1};

// It reads or writes one message at a time.
class StandardCall : public grpc::ServerGenericBidiReactor,
                     public WatchedCall,
                     public std::enable_shared_from_this<StandardCall> {
 public:
  StandardCall(ServerState& state, grpc::CallbackServerContext& context,
               std::span<const std::string> services)
      : state_(state), services_(services), context_(context) {}

  StandardCall* Start(const absl::Status& admitted = absl::OkStatus()) {
    const Lock lock(mutex_);
    state_.watchdog.Add(shared_from_this());
    admitted.ok() ? Read() : End(admitted);
    return this;
  }

  void OnReadDone(bool ok) final {
    const Lock lock(mutex_);
    if (phase_ != Phase::kReading) return;
    if (!ok) return End(absl::OkStatus());
    state_.uploads.CountArrival(context_.peer(), message_.Length());
    const absl::Status status =
        ReceivedRequest(message_, kLargestStandardRequest)
            .Read(kLargestStandardRequest, [&](std::string_view bytes) { return Answer(bytes); });
    if (!status.ok()) End(status);
  }

  void OnWriteDone(bool ok) final {
    const Lock lock(mutex_);
    message_.Clear();
    Enter(Phase::kWaiting);
    ok && !context_.IsCancelled() ? AfterWrite() : End(absl::CancelledError());
  }

  void OnCancel() final {
    const Lock lock(mutex_);
    if (phase_ == Phase::kWaiting) End(absl::CancelledError());
  }

  void OnDone() final { state_.watchdog.Remove(shared_from_this()); }

  void CheckTimeouts(Clock::time_point now) final {
    const Lock lock(mutex_);
    const Clock::duration quiet = now - since_;
    if (phase_ == Phase::kWriting) {
      if (quiet > std::chrono::seconds(state_.options.stall_seconds)) context_.TryCancel();
    } else if (phase_ == Phase::kWaiting) {
      if (state_.draining) AfterWrite();
    } else if (phase_ == Phase::kReading) {
      if (state_.draining && quiet > kReflectionPause) return End(StoppingError());
      if (quiet > std::chrono::seconds(state_.options.idle_seconds))
        End(absl::DeadlineExceededError("the stream was idle for too long"));
    }
  }

 protected:
  // If it succeeds, it has called Write.
  virtual absl::Status Answer(std::string_view request) = 0;
  // If it does nothing, it is called again once the server drains.
  virtual void AfterWrite() = 0;

  void Read() {
    Enter(Phase::kReading);
    StartRead(&message_);
  }

  void Write(const google::protobuf::Message& reply) {
    Enter(Phase::kWriting);
    message_ = Serialize(reply);
    StartWrite(&message_);
  }

  void End(const absl::Status& status) {
    Enter(Phase::kEnded);
    Finish(ToGrpcStatus(status));
  }

  ServerState& state_;
  const std::span<const std::string> services_;

 private:
  using Lock = std::scoped_lock<std::recursive_mutex>;
  enum class Phase : uint8_t { kReading, kWriting, kWaiting, kEnded };

  void Enter(Phase phase) {
    phase_ = phase;
    since_ = Clock::now();
  }

  grpc::CallbackServerContext& context_;
  std::recursive_mutex mutex_;
  Phase phase_ = Phase::kEnded;
  Clock::time_point since_;
  grpc::ByteBuffer message_;
};

class HealthCall final : public StandardCall {
 public:
  HealthCall(ServerState& state, grpc::CallbackServerContext& context,
             std::span<const std::string> services, bool is_watch)
      : StandardCall(state, context, services), is_watch_(is_watch) {}

 private:
  absl::Status Answer(std::string_view bytes) override {
    grpc::health::v1::HealthCheckRequest request;
    if (absl::Status parsed = api::ParseWire(bytes, {}, request); !parsed.ok()) return parsed;
    if (request.service().empty() || std::ranges::count(services_, request.service()) > 0) {
      Report(state_.draining ? HealthCheckResponse::NOT_SERVING : HealthCheckResponse::SERVING);
    } else if (is_watch_) {
      Report(HealthCheckResponse::SERVICE_UNKNOWN);
    } else {
      return absl::NotFoundError("service: there is none of that name");
    }
    return absl::OkStatus();
  }

  void AfterWrite() override {
    if (!is_watch_) return End(absl::OkStatus());
    if (!state_.draining) return;
    response_.status() == HealthCheckResponse::SERVING ? Report(HealthCheckResponse::NOT_SERVING)
                                                       : End(StoppingError());
  }

  void Report(HealthCheckResponse::ServingStatus status) {
    response_.set_status(status);
    Write(response_);
  }

  const bool is_watch_;
  HealthCheckResponse response_;
};

class ReflectionCall final : public StandardCall {
 public:
  ReflectionCall(ServerState& state, grpc::CallbackServerContext& context,
                 std::span<const std::string> services)
      : StandardCall(state, context, services),
        client_{.connection = context.peer()},
        slot_(state.reflection_streams, client_) {}

  StandardCall* StartIfRoom() { return Start(slot_.Resize(1)); }

 private:
  absl::Status Answer(std::string_view bytes) override {
    grpc::reflection::v1::ServerReflectionRequest request;
    absl::Status parsed = api::ParseWire(bytes, {}, request);
    if (parsed.ok()) Write(Reflect(request, services_));
    return parsed;
  }

  void AfterWrite() override { Read(); }

  const pool::Client client_;
  pool::Quota::Lease slot_;
};

}  // namespace

StandardServices::StandardServices(ServerState& state, std::vector<std::string> services)
    : state_(state), services_(std::move(services)) {
  services_.insert(services_.end(), {"grpc.health.v1.Health", "grpc.reflection.v1.ServerReflection",
                                     "grpc.reflection.v1alpha.ServerReflection"});
}

grpc::ServerGenericBidiReactor* StandardServices::CreateReactor(
    grpc::GenericCallbackServerContext* context) {
  const std::string& path = context->method();
  const bool is_watch = path == "/grpc.health.v1.Health/Watch";
  if (is_watch || path == "/grpc.health.v1.Health/Check")
    return std::make_shared<HealthCall>(state_, *context, services_, is_watch)->Start();
  if (path == "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo" ||
      path == "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo") {
    return std::make_shared<ReflectionCall>(state_, *context, services_)->StartIfRoom();
  }
  return CallbackGenericService::CreateReactor(context);
}

}  // namespace polyrules::rpc
