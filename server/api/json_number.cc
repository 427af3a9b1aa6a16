#include "server/api/json_number.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/catalog/names.h"

namespace polyrules::api {
namespace {

// More than any 64-bit number has, and fewer than overflow 128 bits.
constexpr int64_t kMostDigits = 30;

bool AllDigits(absl::string_view text) { return std::ranges::all_of(text, absl::ascii_isdigit); }

// The digits of "1234567", "1_234_567" or "1,234,567".
std::optional<std::string> Ungroup(absl::string_view text) {
  const std::vector<absl::string_view> groups = absl::StrSplit(text, absl::ByAnyChar("_,"));
  std::string digits;
  for (const absl::string_view group : groups) {
    if (group.empty() || !AllDigits(group)) return std::nullopt;
    if (!digits.empty() && group.size() != 3) return std::nullopt;
    digits.append(group.data(), group.size());
  }
  if (groups.size() > 1 && digits[0] == '0') return std::nullopt;  // A decimal comma.
  return digits;
}

// Huge numbers come out as some number beyond 64 bits.
std::optional<absl::int128> Parse(absl::string_view text) {
  const bool negative = absl::ConsumePrefix(&text, "-");
  if (!negative) absl::ConsumePrefix(&text, "+");
  int32_t exponent = 0;
  if (const size_t e = text.find('e'); e != absl::string_view::npos) {
    if (!absl::SimpleAtoi(text.substr(e + 1), &exponent)) return std::nullopt;
    text = text.substr(0, e);
  }
  const size_t point = std::min(text.find('.'), text.size());
  const absl::string_view fraction = text.substr(std::min(point + 1, text.size()));
  std::optional<std::string> digits = Ungroup(text.substr(0, point));
  if (!digits || !AllDigits(fraction)) return std::nullopt;
  digits->append(fraction.data(), fraction.size());
  digits->erase(0, digits->find_first_not_of('0'));
  if (digits->empty()) return 0;

  const int64_t whole_digits = std::ssize(*digits) - std::ssize(fraction) + exponent;
  if (whole_digits <= static_cast<int64_t>(digits->find_last_not_of('0'))) return std::nullopt;
  digits->resize(static_cast<size_t>(std::min(whole_digits, kMostDigits)), '0');
  absl::int128 number = 0;
  if (!absl::SimpleAtoi(*digits, &number)) return std::nullopt;
  return negative ? -number : number;
}

}  // namespace

absl::StatusOr<absl::int128> ReadWholeNumber(std::string_view text, absl::int128 least,
                                             absl::int128 most) {
  const std::string folded = Fold(text);
  const std::optional<absl::int128> number = Parse(folded);
  if (!number) {
    return absl::InvalidArgumentError(absl::StrFormat("%s is not a whole number", Quote(text)));
  }
  if (folded.ends_with(".000") && *number != 0) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s is ambiguous; write %d or %d000", Quote(text), *number, *number));
  }
  if (*number < least || *number > most) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s is outside the range %d to %d", Quote(text), least, most));
  }
  return *number;
}

}  // namespace polyrules::api
