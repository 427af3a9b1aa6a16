// Keeps other sites from using a visitor's server.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/http/message.h"
#include "server/runtime/options.h"

namespace polyrules::http {

// These read a flag's value, and give it as a browser would send it.
absl::StatusOr<std::string> ReadOrigin(std::string_view text);
absl::StatusOr<std::string> ReadHostName(std::string_view text);

class OriginPolicy {
 public:
  using NameCheck = std::function<bool(const std::string&)>;

  // `is_certified` says whether the server's certificate covers a name.
  OriginPolicy(const rpc::HttpOptions& options, NameCheck is_certified);

  // PERMISSION_DENIED unless the request is addressed to this server, and comes from its own page,
  // from an origin that is allowed, or from no browser.
  absl::Status Check(const RequestHead& request) const;
  // What Access-Control-Allow-Origin says. Empty unless the request is from an allowed origin.
  std::string AllowedOrigin(const RequestHead& request) const;

 private:
  bool IsOwnName(const std::string& name) const;

  std::vector<std::string> hosts_;
  std::vector<std::string> origins_;
  NameCheck is_certified_;
};

}  // namespace polyrules::http
