#include "server/http/framing.h"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/error_details.h"

namespace polyrules::http {

namespace beast = boost::beast;

struct RequestReader::Parser : beast::http::request_parser<beast::http::string_body> {};

RequestReader::RequestReader() : parser_(std::make_unique<Parser>()) {
  parser_->header_limit(kMostHeadBytes);
  // The caller's limit has the better message.
  parser_->body_limit(UINT64_MAX);
}

RequestReader::~RequestReader() = default;

absl::Status RequestReader::Read(std::string& bytes) {
  const bool had_head = has_head();
  beast::error_code error;
  size_t taken = 0;
  while (!error && taken < bytes.size() && !is_done() && has_head() == had_head)
    taken += parser_->put(boost::asio::buffer(bytes) + taken, error);
  bytes.erase(0, taken);
  // Beast has no limit on a chunk's own head.
  const bool needs_more = error == beast::http::error::need_more;
  if (error == beast::http::error::header_limit || (needs_more && bytes.size() > kMostHeadBytes)) {
    return LimitError("header size",
                      absl::StrCat("past the limit on header size, which is ", kMostHeadBytes));
  }
  if (!error || needs_more) return absl::OkStatus();
  return absl::InvalidArgumentError("the request is not HTTP/1.1: " + error.message());
}

bool RequestReader::has_head() const { return parser_->is_header_done(); }
bool RequestReader::is_done() const { return parser_->is_done(); }
bool RequestReader::keeps_alive() const {
  return parser_->keep_alive() && parser_->get().version() >= 11;
}
std::string& RequestReader::body() { return parser_->get().body(); }

uint64_t RequestReader::least_body_bytes() const {
  return parser_->content_length().value_or(parser_->get().body().size());
}

RequestHead RequestReader::Head() const {
  const auto& request = parser_->get();
  const std::string target(request.target());
  RequestHead head{std::string(request.method_string()), target.substr(0, target.find('?'))};
  for (const auto& field : request) {
    const auto [header, is_new] =
        head.headers.try_emplace(absl::AsciiStrToLower(std::string(field.name_string())));
    header->second.append(is_new ? "" : ", ").append(field.value());
  }
  return head;
}

std::string WriteHead(const Response& response, bool keeps_alive) {
  const std::string reason(
      beast::http::obsolete_reason(static_cast<beast::http::status>(response.status)));
  std::string head = absl::StrCat("HTTP/1.1 ", response.status, " ", reason, "\r\n");
  for (const auto& [name, value] : response.headers)
    head.append(name).append(": ").append(value).append("\r\n");
  if (response.status != 204)
    absl::StrAppend(&head, "Content-Length: ", response.body.size(), "\r\n");
  return head + (keeps_alive ? "\r\n" : "Connection: close\r\n\r\n");
}

}  // namespace polyrules::http
