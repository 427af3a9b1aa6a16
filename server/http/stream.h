// A client's socket, with TLS or without.

#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "server/runtime/listener.h"

namespace polyrules::http {

namespace asio = boost::asio;

absl::StatusOr<asio::ssl::context> MakeTlsContext(const rpc::ServerTls& tls);
// Whether the server's certificate is good for a host's name.
bool IsCertified(asio::ssl::context& context, const std::string& name);

// One read and one write may be under way at once. What they are given must outlive them.
class Stream {
 public:
  // It is given how many bytes were moved. 0 is the end, or any failure.
  using Done = std::function<void(size_t)>;

  // `tls` may be null.
  Stream(asio::ip::tcp::socket socket, asio::ssl::context* tls);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  void Handshake(const std::function<void(bool)>& done);
  void ReadSome(std::span<char> into, const Done& done);
  void Write(std::string_view head, std::string_view body, const Done& done);
  void StopSending();
  void Close();

  // As gRPC names a connection, so that logs and accounts agree.
  std::string PeerName() const;
  // Empty if the client has shown none.
  std::string CertificateSubject();

 private:
  asio::ip::tcp::socket socket_;
  std::optional<asio::ssl::stream<asio::ip::tcp::socket&>> tls_;
};

}  // namespace polyrules::http
