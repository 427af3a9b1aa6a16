#include "python/bindings/link.h"

#include <tuple>
#include <utility>

#include "python/bindings/fork.h"
#include "python/bindings/gate.h"
#include "server/grpc/client.h"

namespace polyrules::python {

absl::StatusOr<std::shared_ptr<Link>> Link::Open(rpc::Address address, rpc::ClientSecurity security,
                                                 Timeout timeout) {
  const InsideGate inside;
  auto link = std::make_shared<Link>(std::move(address), std::move(security), timeout);
  bool is_new = false;
  if (const auto connection = link->Connect(is_new); !connection.ok()) return connection.status();
  return link;
}

Link::Link(rpc::Address address, rpc::ClientSecurity security, Timeout timeout)
    : address_(std::move(address)), security_(std::move(security)), timeout_(timeout) {}

Link::~Link() { Disconnect(); }

void Link::Disconnect() {
  const InsideGate inside;
  const std::lock_guard lock(mutex_);
  LeakIfInherited();
  connection_.reset();
}

void Link::LeakIfInherited() {
  if (std::exchange(generation_, Generation()) != Generation()) std::ignore = connection_.release();
}

absl::StatusOr<Link::Shared> Link::Connect(bool& is_new) {
  const std::lock_guard lock(mutex_);
  LeakIfInherited();
  is_new = connection_ == nullptr;
  if (is_new) {
    if (absl::Status started = StartGrpc(); !started.ok()) return started;
    absl::StatusOr<rpc::Connection> opened = rpc::Connection::Open(address_, security_);
    if (!opened.ok()) return opened.status();
    connection_ = std::make_unique<Shared>(std::make_shared<rpc::Connection>(*std::move(opened)));
  }
  return *connection_;
}

absl::Status Link::WithConnection(absl::FunctionRef<absl::Status(const rpc::Connection&)> attempt) {
  const InsideGate inside;
  for (bool is_retry = false;; is_retry = true) {
    bool is_new = false;
    const absl::StatusOr<Shared> connection = Connect(is_new);
    if (!connection.ok()) return connection.status();
    absl::Status status = attempt(**connection);
    if (!absl::IsUnavailable(status)) return status;
    // Kept, it would fail every call until its backoff ends, though the server be back.
    Disconnect();
    if (is_new || is_retry) return status;
  }
}

absl::Status Link::Call(const google::protobuf::Message& request,
                        google::protobuf::Message& response, Patience& patience,
                        const std::function<void()>& received) {
  bool has_replied = false;
  absl::Status status;
  const auto on_reply = [&] {
    has_replied = true;
    received();
  };
  return WithConnection([&](const rpc::Connection& connection) {
    // A watched simulation that was cut short must not start again from nothing.
    if (has_replied) return status;
    const auto is_over = [&] { return patience.IsOver(); };
    status = patience.Explain(rpc::Client(connection).Call(request, response, is_over, on_reply));
    return status;
  });
}

absl::StatusOr<std::unique_ptr<Stream>> Link::OpenStream(
    const google::protobuf::MethodDescriptor& method) {
  if (!method.client_streaming() || !method.server_streaming()) {
    return absl::InvalidArgumentError(method.full_name() + " isn't a stream in both directions");
  }
  return std::make_unique<Stream>(shared_from_this(), method);
}

}  // namespace polyrules::python
