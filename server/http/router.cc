#include "server/http/router.h"

#include "absl/strings/str_cat.h"
#include "core/catalog/names.h"
#include "server/http/page.h"

namespace polyrules::http {
namespace {

Response Preflight() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "POST"},
                      {"Access-Control-Allow-Headers",
                       "Authorization, Connect-Protocol-Version, Connect-Timeout-Ms, "
                       "Content-Encoding, Content-Type, X-User-Agent"},
                      {"Access-Control-Max-Age", "7200"}}};
}

Response WrongMethod(const RequestHead& request, const char* allowed) {
  Response response =
      ErrorResponse(absl::UnimplementedError(absl::StrCat(Quote(request.path), " takes ", allowed,
                                                          ", and not ", Quote(request.method))),
                    405);
  response.headers.emplace_back("Allow", allowed);
  return response;
}

bool IsStreamOfSchema(const std::string& path) {
  std::string name = path.substr(std::min<size_t>(1, path.size()));
  std::ranges::replace(name, '/', '.');
  const auto* method = google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(name);
  return method != nullptr && (method->client_streaming() || method->server_streaming());
}

}  // namespace

Router::Router(rpc::ServerState& state, OriginPolicy::NameCheck is_certified)
    : state_(state), policy_(state.options.http, std::move(is_certified)) {
  for (const api::Method& method : api::Methods()) {
    if (!method.descriptor->server_streaming())
      routes_.try_emplace(api::PathOf(*method.descriptor), state, *method.descriptor);
  }
}

std::variant<Response, AdmittedCall> Router::Admit(const RequestHead& request,
                                                   const std::string& peer) const {
  const auto route = routes_.find(request.path);
  const bool is_rpc = route != routes_.end();
  const auto refuse = [&](const absl::Status& status, int http_status = 0) {
    if (is_rpc) route->second.RecordCall(rpc::Clock::now(), status, [&] { return peer; });
    return ErrorResponse(status, http_status);
  };
  if (const absl::Status checked = policy_.Check(request); !checked.ok()) return refuse(checked);
  if (!is_rpc || request.method != "POST") return AnswerOther(request, is_rpc);

  const absl::Status known = state_.authenticator.Check(request.Header("authorization"));
  if (!known.ok()) return refuse(known);
  const std::optional<api::Codec> codec = CodecOf(request);
  if (!codec) {
    Response response = refuse(
        InvalidField("Content-Type", Quote(request.Header("content-type").value_or("")) +
                                         " is neither application/json nor application/proto"),
        415);
    response.headers.emplace_back("Accept-Post", "application/json, application/proto");
    return response;
  }
  const absl::StatusOr<CallSettings> settings = ReadCallSettings(request, *codec);
  if (!settings.ok()) return refuse(settings.status());
  return AdmittedCall{&route->second, *settings};
}

Response Router::AnswerOther(const RequestHead& request, bool is_rpc) const {
  if (request.method == "OPTIONS" && !policy_.AllowedOrigin(request).empty()) return Preflight();
  if (is_rpc) return WrongMethod(request, "POST");
  if (std::optional<Response> file = PageResponse(request.path)) {
    return request.method == "GET" || request.method == "HEAD" ? *std::move(file)
                                                               : WrongMethod(request, "GET, HEAD");
  }
  const char* const cause = IsStreamOfSchema(request.path)
                                ? " is a stream, which needs gRPC"
                                : " is no file or RPC, such as /polyrules.v1.Planner/Plan";
  return ErrorResponse(absl::UnimplementedError(Quote(request.path) + cause), 404);
}

void Router::AddCommonHeaders(const RequestHead& request, Response& response) const {
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (!state_.options.http.origins.empty()) response.headers.emplace_back("Vary", "Origin");
  if (std::string origin = policy_.AllowedOrigin(request); !origin.empty()) {
    response.headers.emplace_back("Access-Control-Allow-Origin", std::move(origin));
    response.headers.emplace_back("Access-Control-Expose-Headers", "Retry-After");
  }
}

}  // namespace polyrules::http
