#include "server/http/listener.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <list>
#include <set>
#include <thread>
#include <unordered_map>

#include "server/http/connection.h"

namespace polyrules::http {
namespace {

using asio::ip::tcp;

// After a failure such as too many open files.
constexpr std::chrono::milliseconds kAcceptPause{50};

// One thread has all the sockets. It computes nothing but the calls that are answered inline.
class HttpListener final : public rpc::Listener {
 public:
  explicit HttpListener(rpc::ServerState& state)
      : state_(state), router_(state, [this](const std::string& name) {
          return tls_ && IsCertified(*tls_, name);
        }) {}

  absl::StatusOr<rpc::Address> Listen(rpc::Address address, const rpc::ServerTls& tls) override {
    if (!tls.identity.key.empty()) {
      absl::StatusOr<asio::ssl::context> context = MakeTlsContext(tls);
      if (!context.ok()) return context.status();
      tls_.emplace(*std::move(context));
    }
    if (!Bind(address)) return rpc::CannotListen(address);
    port_ = address.port;
    for (Port& port : ports_) Accept(port);
    thread_ = std::jthread([this] { Run(); });
    return address;
  }

  void StopAccepting() override {
    asio::post(io_, [this] { Stop(&Connection::Finish); });
  }

  std::map<platform::Peer, int> Clients() override { return platform::ClientsOf(port_); }

  void Close() override {
    asio::post(io_, [this] {
      is_closing_ = true;
      Stop(&Connection::Close);
      if (connections_.empty()) running_.reset();
    });
    thread_.join();
  }

 private:
  struct Port {
    tcp::acceptor acceptor;
    asio::steady_timer pause;
  };

  // On each address of the host that this machine has. Sets the port that it got.
  bool Bind(rpc::Address& address) {
    std::string host = address.host;
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
    boost::system::error_code unknown;
    std::set<asio::ip::address> found;
    for (const auto& entry : tcp::resolver(io_).resolve(host, "0", tcp::resolver::passive, unknown))
      found.insert(entry.endpoint().address());
    for (const asio::ip::address& one : found) {
      try {
        tcp::acceptor acceptor(io_, {one, address.port});
        address.port = acceptor.local_endpoint().port();
        ports_.push_back({std::move(acceptor), asio::steady_timer(io_)});
      } catch (const boost::system::system_error& error) {
        if (error.code() == asio::error::address_in_use) return false;
      }
    }
    return !ports_.empty();
  }

  void Run() {
    while (!io_.stopped()) {
      // The connection that threw is left to its timeout.
      const absl::Status status = rpc::CatchExceptions([&] {
        io_.run();
        return absl::OkStatus();
      });
      if (!status.ok())
        state_.log.Write(rpc::LogLevel::kWarning, "http_fault", {{"error", status.ToString()}});
    }
  }

  void Accept(Port& port) {
    port.acceptor.async_accept(
        [this, &port](const boost::system::error_code& error, tcp::socket socket) {
          if (!port.acceptor.is_open()) return;
          if (!error) {
            Accept(port);
            return Add(std::move(socket));
          }
          port.pause.expires_after(kAcceptPause);
          port.pause.async_wait([this, &port](const boost::system::error_code&) { Accept(port); });
        });
  }

  void Add(tcp::socket socket) {
    MakeRoom();
    const auto remove = [this](Connection& ended) {
      // Later, since it is still in use.
      asio::post(io_, [this, key = &ended] {
        connections_.erase(key);
        if (is_closing_ && connections_.empty()) running_.reset();
      });
    };
    const auto connection = std::make_shared<Connection>(std::move(socket), tls_ ? &*tls_ : nullptr,
                                                         state_, router_, remove);
    connections_.emplace(connection.get(), connection);
    connection->Start();
  }

  // Closes the connection that has kept the server waiting longest, so that slow clients can't lock
  // a newcomer out. Those with a call under way are bounded by the pool.
  void MakeRoom() {
    if (connections_.size() < state_.options.http.connections) return;
    uint64_t waiting = 0;
    Connection* slowest = nullptr;
    for (const auto& [connection, owner] : connections_) {
      if (!connection->waiting_since()) continue;
      ++waiting;
      if (slowest == nullptr || connection->waiting_since() < slowest->waiting_since())
        slowest = connection;
    }
    if (slowest != nullptr && waiting >= state_.options.http.connections) slowest->Close();
  }

  void Stop(void (Connection::*end)()) {
    for (Port& port : ports_) port.acceptor.close();
    for (const auto& [connection, owner] : connections_) (connection->*end)();
  }

  rpc::ServerState& state_;
  std::optional<asio::ssl::context> tls_;
  const Router router_;
  asio::io_context io_{1};
  // A job on the pool is no work of the context's, but will post to it.
  asio::executor_work_guard<asio::io_context::executor_type> running_{io_.get_executor()};
  std::list<Port> ports_;
  uint16_t port_ = 0;
  std::unordered_map<Connection*, std::shared_ptr<Connection>> connections_;
  bool is_closing_ = false;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<rpc::Listener> MakeListener(rpc::ServerState& state) {
  return std::make_unique<HttpListener>(state);
}

}  // namespace polyrules::http
