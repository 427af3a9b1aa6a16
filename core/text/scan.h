#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Small steps through text. Each Take removes what it finds, and otherwise leaves the text alone.
namespace polyrules {

inline bool Take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool TakeBack(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

// In decimal, with any minus sign. One that doesn't fit isn't taken.
template <typename Number>
std::optional<Number> TakeNumber(std::string_view& text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

// The same, with any commas between the thousands.
inline std::optional<int64_t> TakeGroupedNumber(std::string_view& text) {
  constexpr std::string_view kDigits = "0123456789";
  const auto digits_from = [&](size_t at) {
    return std::min(text.find_first_not_of(kDigits, at), text.size()) - at;
  };
  size_t size = digits_from(0);
  while (text.substr(size).starts_with(',') && digits_from(size + 1) == 3) size += 4;
  std::string digits(text.substr(0, size));
  std::erase(digits, ',');
  std::string_view rest = digits;
  const std::optional<int64_t> number = TakeNumber<int64_t>(rest);
  if (number) text.remove_prefix(size);
  return number;
}

// Removes the first `mark` and all that follows, and returns what followed.
inline std::optional<std::string_view> TakeFrom(std::string_view& text, std::string_view mark) {
  const size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(at + mark.size());
  text = text.substr(0, at);
  return rest;
}

// Takes a line and its end: LF, CRLF or CR.
inline std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  Take(text, "\r");
  Take(text, "\n");
  return line;
}

inline std::string_view Trimmed(std::string_view text, std::string_view outer = " ") {
  text.remove_prefix(std::min(text.find_first_not_of(outer), text.size()));
  return text.substr(0, text.find_last_not_of(outer) + 1);
}

inline bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace polyrules
