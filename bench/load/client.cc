#include "bench/load/client.h"

#include <condition_variable>
#include <list>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "server/grpc/bytes.h"
#include "server/grpc/transport.h"

namespace polyrules::load {
namespace {

constexpr std::chrono::seconds kConnectTime{5};
constexpr int kReconnectMs = 200;

grpc::ByteBuffer AsByteBuffer(const std::string& bytes) {
  const grpc::Slice slice(bytes.data(), bytes.size(), grpc::Slice::STATIC_SLICE);
  return {&slice, 1};
}

void Deliver(const grpc::Status& status, const grpc::ClientContext& context,
             const grpc::ByteBuffer& reply, const OnReply& on_reply) {
  if (status.ok()) return on_reply(absl::StatusCode::kOk, rpc::ReceivedBytes(reply).view());
  on_reply(static_cast<absl::StatusCode>(status.error_code()), context.peer());
}

// A completion queue whose tags are functions, with the thread that runs them.
class Poller {
 public:
  using Handler = std::function<void(bool ok)>;

  ~Poller() {
    queue_.Shutdown();
    thread_.join();
  }

  grpc::CompletionQueue* queue() { return &queue_; }
  std::unique_lock<std::mutex> Lock() { return std::unique_lock(mutex_); }

  void* Tag(Handler handler) {
    ++pending_;
    return new Handler(std::move(handler));
  }

  bool AwaitIdle(std::unique_lock<std::mutex>& lock, Clock::time_point limit) {
    return idle_.wait_until(lock, limit, [this] { return pending_ == 0; });
  }

 private:
  void Poll() {
    void* tag = nullptr;
    bool ok = false;
    while (queue_.Next(&tag, &ok)) {
      const std::lock_guard lock(mutex_);
      const std::unique_ptr<Handler> handler(static_cast<Handler*>(tag));
      (*handler)(ok);
      if (--pending_ == 0) idle_.notify_all();
    }
  }

  grpc::CompletionQueue queue_;
  std::mutex mutex_;
  std::condition_variable idle_;
  int pending_ = 0;
  std::thread thread_{[this] { Poll(); }};
};

class GrpcStream final : public Stream, public std::enable_shared_from_this<GrpcStream> {
 public:
  GrpcStream(Poller& poller, const rpc::Connection& connection, const std::string& path,
             bool waits_for_ready)
      : poller_(poller) {
    context_.set_wait_for_ready(waits_for_ready);
    connection.Authorize(context_);
    // The headers go with the first message, so starting has no completion of its own.
    context_.set_initial_metadata_corked(true);
    stream_ = grpc::GenericStub(connection.channel()).PrepareCall(&context_, path, poller.queue());
    stream_->StartCall(nullptr);
  }

  void Send(const std::string& request, OnReply on_reply) override {
    on_reply_ = std::move(on_reply);
    unfinished_ = 2;
    stream_->Write(AsByteBuffer(request),
                   poller_.Tag([self = shared_from_this()](bool) { self->Advance(); }));
    stream_->Read(&reply_, poller_.Tag([self = shared_from_this()](bool ok) {
      self->ended_ = !ok;
      self->Advance();
    }));
  }

  void Cancel() { context_.TryCancel(); }

 private:
  void Advance() {
    if (--unfinished_ > 0) return;
    if (!ended_) return Deliver(grpc::Status::OK, context_, reply_, std::exchange(on_reply_, {}));
    stream_->Finish(&status_, poller_.Tag([this, self = shared_from_this()](bool) {
      // Even a stream that ends well has left this message unanswered.
      if (status_.ok()) status_ = {grpc::StatusCode::UNAVAILABLE, ""};
      Deliver(status_, context_, reply_, on_reply_);
    }));
  }

  Poller& poller_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  grpc::ByteBuffer reply_;
  grpc::Status status_;
  OnReply on_reply_;
  int unfinished_ = 0;
  bool ended_ = false;
};

class GrpcAsyncClient final : public AsyncClient {
 public:
  GrpcAsyncClient(std::vector<rpc::Connection> connections, bool waits_for_ready)
      : connections_(std::move(connections)), waits_for_ready_(waits_for_ready) {}
  ~GrpcAsyncClient() override { Drain(Clock::now()); }

  std::unique_lock<std::mutex> Lock() override { return poller_.Lock(); }

  void Call(const std::string& path, const std::string& request,
            std::optional<Clock::time_point> deadline, OnReply on_reply) override {
    const rpc::Connection& connection = NextConnection();
    const auto call = calls_.emplace(calls_.end());
    call->on_reply = std::move(on_reply);
    connection.Authorize(call->context);
    call->context.set_wait_for_ready(waits_for_ready_);
    if (deadline)
      call->context.set_deadline(std::chrono::system_clock::now() + (*deadline - Clock::now()));
    call->reader =
        grpc::GenericStub(connection.channel())
            .PrepareUnaryCall(&call->context, path, AsByteBuffer(request), poller_.queue());
    call->reader->StartCall();
    call->reader->Finish(&call->reply, &call->status, poller_.Tag([this, call](bool) {
      Deliver(call->status, call->context, call->reply, call->on_reply);
      calls_.erase(call);
    }));
  }

  std::shared_ptr<Stream> OpenStream(const std::string& path) override {
    std::erase_if(streams_,
                  [](const std::weak_ptr<GrpcStream>& stream) { return stream.expired(); });
    auto stream = std::make_shared<GrpcStream>(poller_, NextConnection(), path, waits_for_ready_);
    streams_.push_back(stream);
    return stream;
  }

  void Drain(Clock::time_point limit) override {
    std::unique_lock lock = Lock();
    // A callback may start another call, so once may not be enough.
    while (!poller_.AwaitIdle(lock, limit)) {
      for (PendingCall& call : calls_) call.context.TryCancel();
      for (const std::weak_ptr<GrpcStream>& stream : streams_) {
        if (const std::shared_ptr<GrpcStream> open = stream.lock()) open->Cancel();
      }
      limit = After(Clock::now(), Seconds(0.1));
    }
  }

 private:
  struct PendingCall {
    grpc::ClientContext context;
    std::unique_ptr<grpc::GenericClientAsyncResponseReader> reader;
    grpc::ByteBuffer reply;
    grpc::Status status;
    OnReply on_reply;
  };

  const rpc::Connection& NextConnection() { return connections_[turn_++ % connections_.size()]; }

  std::vector<rpc::Connection> connections_;
  bool waits_for_ready_;
  size_t turn_ = 0;
  Poller poller_;
  std::list<PendingCall> calls_;
  std::vector<std::weak_ptr<GrpcStream>> streams_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<AsyncClient>> AsyncClient::Connect(
    const rpc::Address& address, const rpc::ClientSecurity& security, int connections) {
  std::vector<rpc::Connection> opened;
  for (int i = 0; i < connections; ++i) {
    absl::StatusOr<rpc::Connection> connection = rpc::Connection::Open(address, security);
    if (!connection.ok()) return connection.status();
    // Handshakes would otherwise count as the first calls' latency.
    if (!connection->channel()->WaitForConnected(std::chrono::system_clock::now() + kConnectTime)) {
      return absl::UnavailableError("can't connect to " + address.ToString() +
                                    ": is a server there, and do the TLS flags suit it?");
    }
    opened.push_back(*std::move(connection));
  }
  return std::make_unique<GrpcAsyncClient>(std::move(opened), /*waits_for_ready=*/false);
}

std::unique_ptr<AsyncClient> AsyncClient::ConnectToReplicas(std::span<const rpc::Address> replicas,
                                                            int connections) {
  rpc::SilenceLibraryLogs();
  const std::string target =
      "ipv4:" + absl::StrJoin(replicas, ",", [](std::string* out, const rpc::Address& address) {
        *out += address.ToString();
      });
  std::vector<rpc::Connection> opened;
  for (int i = 0; i < connections; ++i) {
    grpc::ChannelArguments arguments = rpc::ClientArguments();
    arguments.SetLoadBalancingPolicyName(i % 2 == 0 ? "round_robin" : "pick_first");
    arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, kReconnectMs);
    arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kReconnectMs);
    opened.emplace_back(
        grpc::CreateCustomChannel(target, grpc::InsecureChannelCredentials(), arguments));
  }
  return std::make_unique<GrpcAsyncClient>(std::move(opened), /*waits_for_ready=*/true);
}

}  // namespace polyrules::load
