#ifndef POLYRULES_SERVER_API_ENCODING_H_
#define POLYRULES_SERVER_API_ENCODING_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace polyrules::api {

// No encoding that ToUtf8 knows takes more bytes than this for one byte of UTF-8.
inline constexpr size_t kWidestEncoding = 4;

// Text saved as UTF-8, UTF-16 or UTF-32, as UTF-8 without a byte-order mark. If there is no mark,
// the first character must be ASCII, as JSON's is. UTF-8 is passed through unchecked.
absl::StatusOr<std::string> ToUtf8(std::string_view bytes);

// Text that isn't valid UTF-8 is taken to be Windows-1252, as older editors save it.
std::string MendUtf8(std::string_view text);

// "line 3, column 14" for a byte of UTF-8 text. Lines end in LF, CRLF or CR.
std::string LineAndColumn(std::string_view text, size_t offset);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_ENCODING_H_
