#ifndef POLYRULES_PYTHON_BINDINGS_LINK_H_
#define POLYRULES_PYTHON_BINDINGS_LINK_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "python/bindings/patience.h"
#include "python/bindings/stream.h"
#include "server/grpc/connection.h"

namespace polyrules::python {

// The way to one server, for any number of threads. It connects anew in a forked child, and after
// the server was unavailable.
class Link : public std::enable_shared_from_this<Link> {
 public:
  // It reads the files, but doesn't wait for the server.
  static absl::StatusOr<std::shared_ptr<Link>> Open(rpc::Address address,
                                                    rpc::ClientSecurity security, Timeout timeout);
  Link(rpc::Address address, rpc::ClientSecurity security, Timeout timeout);
  ~Link();

  // As rpc::Client::Call. Without the GIL.
  absl::Status Call(const google::protobuf::Message& request, google::protobuf::Message& response,
                    Patience& patience, const std::function<void()>& received);

  // With or without the GIL. Nothing is sent until the first exchange.
  absl::StatusOr<std::unique_ptr<Stream>> OpenStream(
      const google::protobuf::MethodDescriptor& method);

  // Runs `attempt` on the connection. A server may have closed an idle one unnoticed, so if an old
  // connection gives UNAVAILABLE, it runs once more on a new one.
  absl::Status WithConnection(absl::FunctionRef<absl::Status(const rpc::Connection&)> attempt);

  // Lets go of the sockets, once the calls and streams on them end. A later call connects anew.
  void Disconnect();

  Timeout timeout() const { return timeout_; }

 private:
  using Shared = std::shared_ptr<const rpc::Connection>;

  absl::StatusOr<Shared> Connect(bool& is_new);
  void LeakIfInherited();

  const rpc::Address address_;
  const rpc::ClientSecurity security_;
  const Timeout timeout_;
  // Held only inside the gate, and so never during a fork.
  std::mutex mutex_;
  std::unique_ptr<Shared> connection_;
  uint64_t generation_ = 0;
};

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_LINK_H_
