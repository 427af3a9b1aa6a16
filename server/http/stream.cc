#include "server/http/stream.h"

#include <openssl/x509v3.h>

#include <array>
#include <boost/asio/write.hpp>

#include "absl/strings/str_cat.h"

namespace polyrules::http {
namespace {

using boost::system::error_code;

auto Reporting(const Stream::Done& done) {
  return [done](const error_code& error, size_t bytes) { done(error ? 0 : bytes); };
}

}  // namespace

absl::StatusOr<asio::ssl::context> MakeTlsContext(const rpc::ServerTls& tls) {
  using asio::ssl::context;
  try {
    context made(context::tls_server);
    SSL_CTX_set_min_proto_version(made.native_handle(), TLS1_2_VERSION);
    SSL_CTX_set_options(made.native_handle(), SSL_OP_NO_RENEGOTIATION);
    made.use_certificate_chain(asio::buffer(tls.identity.certificate));
    made.use_private_key(asio::buffer(tls.identity.key), context::pem);
    if (!tls.client_authorities.empty()) {
      made.add_certificate_authority(asio::buffer(tls.client_authorities));
      made.set_verify_mode(asio::ssl::verify_peer | asio::ssl::verify_fail_if_no_peer_cert);
      // Without one, OpenSSL fails every client that resumes a session, as browsers do.
      constexpr std::array<unsigned char, 1> kSessionContext = {1};
      SSL_CTX_set_session_id_context(made.native_handle(), kSessionContext.data(),
                                     kSessionContext.size());
    }
    return made;
  } catch (const boost::system::system_error& error) {
    return absl::InvalidArgumentError(absl::StrCat("can't set up TLS for HTTP: ", error.what()));
  }
}

bool IsCertified(asio::ssl::context& context, const std::string& name) {
  return X509_check_host(SSL_CTX_get0_certificate(context.native_handle()), name.data(),
                         name.size(), 0, nullptr) == 1;
}

Stream::Stream(asio::ip::tcp::socket socket, asio::ssl::context* tls) : socket_(std::move(socket)) {
  error_code ignored;
  std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  if (tls != nullptr) tls_.emplace(socket_, *tls);
}

void Stream::Handshake(const std::function<void(bool)>& done) {
  if (!tls_) return done(true);
  tls_->async_handshake(asio::ssl::stream_base::server,
                        [done](const error_code& error) { done(!error); });
}

void Stream::ReadSome(std::span<char> into, const Done& done) {
  const asio::mutable_buffer buffer(into.data(), into.size());
  if (tls_) return tls_->async_read_some(buffer, Reporting(done));
  socket_.async_read_some(buffer, Reporting(done));
}

void Stream::Write(std::string_view head, std::string_view body, const Done& done) {
  const std::array<asio::const_buffer, 2> buffers = {asio::buffer(head), asio::buffer(body)};
  if (tls_) return asio::async_write(*tls_, buffers, Reporting(done));
  asio::async_write(socket_, buffers, Reporting(done));
}

void Stream::StopSending() {
  error_code ignored;
  std::ignore = socket_.shutdown(asio::socket_base::shutdown_send, ignored);
}

void Stream::Close() {
  error_code ignored;
  std::ignore = socket_.close(ignored);
}

std::string Stream::PeerName() const {
  error_code ignored;
  const asio::ip::tcp::endpoint peer = socket_.remote_endpoint(ignored);
  asio::ip::address host = peer.address();
  if (host.is_v6() && host.to_v6().is_v4_mapped())
    host = asio::ip::make_address_v4(asio::ip::v4_mapped, host.to_v6());
  return host.is_v4() ? absl::StrCat("ipv4:", host.to_string(), ":", peer.port())
                      : absl::StrCat("ipv6:[", host.to_string(), "]:", peer.port());
}

std::string Stream::CertificateSubject() {
  const X509* const certificate = tls_ ? SSL_get0_peer_certificate(tls_->native_handle()) : nullptr;
  if (certificate == nullptr) return "";
  const std::unique_ptr<BIO, decltype(&BIO_free)> text(BIO_new(BIO_s_mem()), BIO_free);
  X509_NAME_print_ex(text.get(), X509_get_subject_name(certificate), 0, XN_FLAG_RFC2253);
  std::string subject(BIO_ctrl_pending(text.get()), '\0');
  BIO_read(text.get(), subject.data(), static_cast<int>(subject.size()));
  return subject;
}

}  // namespace polyrules::http
