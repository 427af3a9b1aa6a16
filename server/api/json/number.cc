#include "server/api/json/number.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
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

// Huge numbers come out as some number beyond 64 bits.
std::optional<absl::int128> ParseWhole(absl::string_view text) {
  const bool negative = absl::ConsumePrefix(&text, "-");
  if (!negative) absl::ConsumePrefix(&text, "+");
  int32_t exponent = 0;
  if (const size_t e = text.find('e'); e != absl::string_view::npos) {
    if (!absl::SimpleAtoi(text.substr(e + 1), &exponent)) return std::nullopt;
    text = text.substr(0, e);
  }
  const size_t point = std::min(text.find('.'), text.size());
  const absl::string_view fraction = text.substr(std::min(point + 1, text.size()));
  std::string digits;
  for (const absl::string_view group : absl::StrSplit(text.substr(0, point), '_')) {
    if (group.empty() || (!digits.empty() && group.size() != 3)) return std::nullopt;
    digits.append(group.data(), group.size());
  }
  if (!AllDigits(digits) || !AllDigits(fraction)) return std::nullopt;
  digits.append(fraction.data(), fraction.size());
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return 0;

  const int64_t whole_digits = std::ssize(digits) - std::ssize(fraction) + exponent;
  if (whole_digits <= static_cast<int64_t>(digits.find_last_not_of('0'))) return std::nullopt;
  digits.resize(static_cast<size_t>(std::min(whole_digits, kMostDigits)), '0');
  absl::int128 number = 0;
  if (!absl::SimpleAtoi(digits, &number)) return std::nullopt;
  return negative ? -number : number;
}

}  // namespace

absl::StatusOr<absl::int128> ReadWholeNumber(std::string_view text, absl::int128 least,
                                             absl::int128 most, Notation notation) {
  const std::string folded = Fold(text);
  if (notation == Notation::kTyped &&
      (absl::StrContains(folded, ',') || folded.ends_with(".000"))) {
    return absl::InvalidArgumentError(
        Quote(text) + " is not plainly a whole number; write it as in 1, 1000 or 1_000");
  }
  const std::optional<absl::int128> number = ParseWhole(folded);
  if (!number) return absl::InvalidArgumentError(Quote(text) + " is not a whole number");
  if (*number < least || *number > most) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s is outside the range %d to %d", Quote(text), least, most));
  }
  return *number;
}

}  // namespace polyrules::api
