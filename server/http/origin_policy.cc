#include "server/http/origin_policy.h"

#include <arpa/inet.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/catalog/names.h"
#include "re2/re2.h"

namespace polyrules::http {
namespace {

constexpr char kHostPattern[] = R"((\[[0-9a-f:.]+\]|[a-z0-9_-]+(?:\.[a-z0-9_-]+)*)\.?)";

std::string Lowered(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

// Empty unless the text is HOST or HOST:PORT.
std::string NameIn(const std::string& authority) {
  static const RE2 pattern(absl::StrCat(kHostPattern, R"((?::\d{1,5})?)"));
  std::string name;
  return RE2::FullMatch(authority, pattern, &name) ? name : "";
}

bool IsNumeric(const std::string& name) {
  in_addr ignored{};
  return name.starts_with('[') || inet_pton(AF_INET, name.c_str(), &ignored) == 1;
}

}  // namespace

absl::StatusOr<std::string> ReadOrigin(std::string_view text) {
  static const RE2 pattern(
      absl::StrCat("([a-z][a-z0-9+.-]*)://", kHostPattern, R"((:\d{1,5})?/?)"));
  const std::string origin = Fold(text);
  if (origin == "*") return std::string("*");
  std::string scheme;
  std::string host;
  std::string port;
  if (!RE2::FullMatch(origin, pattern, &scheme, &host, &port)) {
    return absl::InvalidArgumentError(
        Quote(text) +
        " is not an origin, such as https://example.org or http://localhost:5173, or *");
  }
  if ((scheme == "http" && port == ":80") || (scheme == "https" && port == ":443")) port.clear();
  return absl::StrCat(scheme, "://", host, port);
}

absl::StatusOr<std::string> ReadHostName(std::string_view text) {
  std::string name = NameIn(Fold(text));
  if (!name.empty()) return name;
  return absl::InvalidArgumentError(Quote(text) + " is not a host's name, such as rules.example");
}

OriginPolicy::OriginPolicy(const rpc::HttpOptions& options, NameCheck is_certified)
    : hosts_(options.hosts), origins_(options.origins), is_certified_(std::move(is_certified)) {
  if (options.address) hosts_.push_back(NameIn(options.address->host));
}

// A site can point a name of its own at this machine, but not a number or localhost. The port isn't
// checked, since a tunnel changes it.
bool OriginPolicy::IsOwnName(const std::string& name) const {
  return !name.empty() && (IsNumeric(name) || name == "localhost" || name.ends_with(".localhost") ||
                           std::ranges::count(hosts_, name) > 0 || is_certified_(name));
}

absl::Status OriginPolicy::Check(const RequestHead& request) const {
  const std::string host = Lowered(request.Header("host").value_or(""));
  if (!IsOwnName(NameIn(host))) {
    return absl::PermissionDeniedError(absl::StrCat(
        "the host ", Quote(host), " isn't known as this server; --allow-host adds a name"));
  }
  const std::optional<std::string_view> origin = request.Header("origin");
  if (!origin || !AllowedOrigin(request).empty()) return absl::OkStatus();
  // Either scheme, since a proxy may have added TLS.
  if (const std::string site = Lowered(*origin);
      site == "http://" + host || site == "https://" + host)
    return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrCat(
      "the origin ", Quote(*origin), " may not call this server; --allow-origin adds one"));
}

std::string OriginPolicy::AllowedOrigin(const RequestHead& request) const {
  const std::optional<std::string_view> origin = request.Header("origin");
  if (!origin) return "";
  if (std::ranges::count(origins_, "*") > 0) return "*";
  const auto found = std::ranges::find(origins_, Lowered(*origin));
  return found == origins_.end() ? "" : *found;
}

}  // namespace polyrules::http
