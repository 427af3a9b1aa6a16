#include "server/api/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

namespace polyrules::api {

std::string ToUtf8(std::string_view bytes) {
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode error = U_ZERO_ERROR;
  int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &error);
  std::string text;
  return icu::UnicodeString(bytes.data() + mark, size - mark, marked ? marked : "UTF-8")
      .toUTF8String(text);
}

}  // namespace polyrules::api
