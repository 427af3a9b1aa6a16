#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace polyrules::api {

// No encoding that ToUtf8 reads takes more bytes than this for one byte of UTF-8.
inline constexpr size_t kWidestEncoding = 4;

// Text saved as UTF-8, or in the encoding that its byte-order mark names, without that mark.
// Whatever isn't valid becomes U+FFFD.
std::string ToUtf8(std::string_view bytes);

}  // namespace polyrules::api
