// Requests and responses, as the code above the sockets sees them.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace polyrules::http {

// All that comes before the body.
struct RequestHead {
  std::optional<std::string_view> Header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::nullopt : std::optional<std::string_view>(found->second);
  }

  std::string method;
  std::string path;  // Without its query.
  // By their names in lower case. The values of a repeated one are joined with commas.
  std::map<std::string, std::string> headers;
};

struct Response {
  int status = 200;
  std::vector<std::pair<std::string_view, std::string>> headers;
  std::string body;
};

}  // namespace polyrules::http
