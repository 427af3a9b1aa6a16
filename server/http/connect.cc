#include "server/http/connect.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/catalog/names.h"
#include "core/error_details.h"
#include "google/protobuf/util/json_util.h"
#include "nlohmann/json.hpp"
#include "re2/re2.h"
#include "server/runtime/rich_status.h"

namespace polyrules::http {
namespace {

struct ConnectCode {
  const char* name;
  int http_status;
};

// By absl::StatusCode.
constexpr std::array<ConnectCode, 17> kConnectCodes = {{{"unknown", 500},
                                                        {"canceled", 499},
                                                        {"unknown", 500},
                                                        {"invalid_argument", 400},
                                                        {"deadline_exceeded", 504},
                                                        {"not_found", 404},
                                                        {"already_exists", 409},
                                                        {"permission_denied", 403},
                                                        {"resource_exhausted", 429},
                                                        {"failed_precondition", 400},
                                                        {"aborted", 409},
                                                        {"out_of_range", 400},
                                                        {"unimplemented", 501},
                                                        {"internal", 500},
                                                        {"unavailable", 503},
                                                        {"data_loss", 500},
                                                        {"unauthenticated", 401}}};

std::string ValueOf(const RequestHead& request, const std::string& name) {
  return absl::AsciiStrToLower(std::string(request.Header(name).value_or("")));
}

bool AcceptsGzip(const RequestHead& request) {
  static const RE2 pattern(R"((^|,)\s*gzip\s*($|,|;\s*q=[0.]*[1-9]))");
  return RE2::PartialMatch(ValueOf(request, "accept-encoding"), pattern);
}

// For a client that has no protobuf.
nlohmann::ordered_json AsJson(const google::protobuf::Any& detail) {
  std::string text;
  if (!google::protobuf::util::MessageToJsonString(detail, &text).ok()) return nullptr;
  nlohmann::ordered_json json = nlohmann::ordered_json::parse(text, nullptr, false);
  if (!json.is_object()) return nullptr;
  json.erase("@type");
  return json;
}

}  // namespace

std::optional<api::Codec> CodecOf(const RequestHead& request) {
  static const RE2 pattern(R"(application/(json|proto)\s*(?:;.*)?)");
  std::string codec;
  if (!RE2::FullMatch(ValueOf(request, "content-type"), pattern, &codec)) return std::nullopt;
  return codec == "json" ? api::Codec::kJson : api::Codec::kBinary;
}

absl::StatusOr<CallSettings> ReadCallSettings(const RequestHead& request, api::Codec codec) {
  if (const auto version = request.Header("connect-protocol-version"); version && version != "1")
    return InvalidField("Connect-Protocol-Version", Quote(*version) + " is not 1");
  const std::string encoding = ValueOf(request, "content-encoding");
  if (!encoding.empty() && encoding != "identity" && encoding != "gzip") {
    return absl::UnimplementedError(
        absl::StrCat("Content-Encoding: ", Quote(encoding), " is neither gzip nor identity"));
  }
  CallSettings settings{{codec, encoding == "gzip", AcceptsGzip(request)}};
  if (const auto timeout = request.Header("connect-timeout-ms")) {
    constexpr size_t kMostDigits = 10;
    uint64_t milliseconds = 0;
    if (timeout->size() > kMostDigits || !absl::SimpleAtoi(std::string(*timeout), &milliseconds))
      return InvalidField("Connect-Timeout-Ms", Quote(*timeout) + " is not up to 10 digits");
    settings.timeout = std::chrono::milliseconds(milliseconds);
  }
  return settings;
}

Response ReplyResponse(api::ReplyBody reply, api::Codec codec) {
  Response response{.headers = {{"Content-Type", codec == api::Codec::kJson ? "application/json"
                                                                            : "application/proto"}},
                    .body = std::move(reply.bytes)};
  if (reply.is_gzipped) response.headers.emplace_back("Content-Encoding", "gzip");
  return response;
}

Response ErrorResponse(const absl::Status& status, int http_status) {
  const ConnectCode& code = kConnectCodes.at(static_cast<size_t>(status.code()));
  const google::rpc::Status rich = rpc::ToRichStatus(status);
  nlohmann::ordered_json error = {{"code", code.name}, {"message", rich.message()}};
  for (const google::protobuf::Any& detail : rich.details()) {
    std::string value = absl::Base64Escape(detail.value());
    std::erase(value, '=');
    const std::string& url = detail.type_url();
    error["details"].push_back(
        {{"type", url.substr(url.rfind('/') + 1)}, {"value", value}, {"debug", AsJson(detail)}});
  }
  Response response{
      .status = http_status != 0 ? http_status : code.http_status,
      .headers = {{"Content-Type", "application/json"}},
      .body = error.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace)};
  if (absl::IsUnauthenticated(status)) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (const auto delay = DetailsOf(status).retry_delay; delay.count() > 0) {
    response.headers.emplace_back(
        "Retry-After", absl::StrCat(std::chrono::ceil<std::chrono::seconds>(delay).count()));
  }
  return response;
}

}  // namespace polyrules::http
