#include "server/api/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/strings/str_format.h"

namespace polyrules::api {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The name of a wide encoding, known by its mark or by the zeros around an ASCII character.
const char* WideEncoding(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  const bool little = bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0);
  if (little) return bytes.substr(2).starts_with("\0\0"sv) ? "UTF-32LE" : "UTF-16LE";
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  return bytes.starts_with("\xFE\xFF") || bytes[0] == 0 ? "UTF-16BE" : nullptr;
}

void DropMarks(std::string& text) {
  // A file that passed through two tools may have two.
  size_t start = 0;
  while (std::string_view(text).substr(start).starts_with(kByteOrderMark)) {
    start += kByteOrderMark.size();
  }
  text.erase(0, start);
}

struct Conversion {
  std::string text;  // As far as it got.
  bool is_whole = false;
};

// Nothing if the system lacks the encoding.
std::optional<Conversion> Convert(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 3, '\0');
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return Conversion{std::move(text), in_left == 0};
}

}  // namespace

absl::StatusOr<std::string> ToUtf8(std::string_view bytes) {
  const char* encoding = WideEncoding(bytes);
  if (encoding == nullptr) {
    std::string text(bytes);
    DropMarks(text);
    return text;
  }
  std::optional<Conversion> converted = Convert(bytes, encoding);
  if (!converted) {
    return absl::UnimplementedError(
        absl::StrFormat("this system can't read %s; save the file as UTF-8", encoding));
  }
  std::string& text = converted->text;
  DropMarks(text);
  if (!converted->is_whole) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: not valid %s text", LineAndColumn(text, text.size()), encoding));
  }
  return std::move(text);
}

std::string MendUtf8(std::string_view text) {
  for (const char* encoding : {"UTF-8", "WINDOWS-1252"}) {
    const std::optional<Conversion> converted = Convert(text, encoding);
    if (converted && converted->is_whole) return converted->text;
  }
  std::string ascii(text);
  std::ranges::replace_if(
      ascii, [](char byte) { return (byte & 0x80) != 0; }, '?');
  return ascii;
}

std::string LineAndColumn(std::string_view text, size_t offset) {
  size_t line = 1;
  size_t column = 1;
  char previous = 0;
  for (const char byte : text.substr(0, offset)) {
    const bool continues_character = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    if (byte == '\r' || byte == '\n') {
      if (byte == '\r' || previous != '\r') ++line;
      column = 1;
    } else if (!continues_character) {
      ++column;
    }
    previous = byte;
  }
  return absl::StrFormat("line %d, column %d", line, column);
}

}  // namespace polyrules::api
