#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "core/error_details.h"

namespace polyrules::pool {

// Whom a call counts against. Everything is shared between accounts first, and then between the
// connections of each.
struct Client {
  std::string account;  // Empty for whoever runs the server, who may fill it.
  std::string connection;
};

// The server is too busy, and the same request may succeed later.
inline absl::Status OverloadError(std::string_view limit, const std::string& cause) {
  constexpr std::chrono::milliseconds kRetryDelay{250};
  return WithDetails(LimitError(limit, cause + "; try again later"), {.retry_delay = kRetryDelay});
}

inline absl::Status AtLimitError(std::string_view limit, uint64_t value) {
  return OverloadError(
      limit, absl::StrFormat("the server is at its limit on %s, which is %d", limit, value));
}

}  // namespace polyrules::pool
