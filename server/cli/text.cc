#include "server/cli/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace polyrules::cli {

std::string Printable(std::string_view text) {
  std::string printable;
  printable.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
    if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // The controls U+0080 to U+009F.
      absl::StrAppendFormat(&printable, "\\u%04x", next);
      ++i;
    } else if (absl::ascii_iscntrl(byte) && byte != '\n') {
      absl::StrAppendFormat(&printable, "\\x%02x", byte);
    } else {
      printable += text[i];
    }
  }
  return printable;
}

std::string WithCommas(uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return absl::StrFormat("%s,%03d", WithCommas(number / 1000), number % 1000);
}

std::string CountOf(uint64_t count, std::string_view noun) {
  return WithCommas(count) + " " + (count == 1 ? std::string(noun) : Plural(noun));
}

std::string Plural(std::string_view noun) {
  // The first ending that fits is replaced.
  static constexpr auto kEndings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"knife", "knives"},
      {"leaf", "leaves"},
      {"staff", "staves"},
      {"tooth", "teeth"},
      {"shuriken", "shuriken"},
      {"ya", "ya"},
      {"ay", "ays"},
      {"ey", "eys"},
      {"y", "ies"},
      {"ch", "ches"},
      {"sh", "shes"},
      {"s", "ses"},
      {"x", "xes"},
      {"z", "zes"},
      {"", "s"},
  });
  const std::string_view head = noun.substr(0, noun.find(" of "));
  const auto& [singular, plural] = *std::ranges::find_if(
      kEndings, [&](const auto& ending) { return head.ends_with(ending.first); });
  return absl::StrFormat("%s%s%s", head.substr(0, head.size() - singular.size()), plural,
                         noun.substr(head.size()));
}

std::string GameAndSeed(const v1::Provenance& provenance) {
  return absl::StrFormat("%s, seed %d", provenance.game_version(), provenance.seed());
}

std::string Columns(const std::vector<Row>& rows, std::string_view alignment) {
  std::vector<size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string lines;
  for (const Row& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      line += (alignment[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    absl::StripTrailingAsciiWhitespace(&line);
    lines += line + "\n";
  }
  return lines;
}

std::string CsvCell(std::string text) {
  // A spreadsheet would run such text as a formula.
  int64_t number = 0;
  if (text.find_first_of("=+-@\t\r") == 0 && !absl::SimpleAtoi(text, &number))
    text.insert(0, 1, '\'');
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return absl::StrCat("\"", absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
}

std::string Bar(double share) {
  constexpr double kLongest = 20;
  std::string bar(std::lround(share * kLongest), '#');
  return bar;
}

std::string Assumed(const std::vector<std::string>& assumptions) {
  std::string text = assumptions.empty() ? "" : "\nAssumed:\n";
  for (const std::string& assumption : assumptions) absl::StrAppend(&text, "  ", assumption, "\n");
  return text;
}

}  // namespace polyrules::cli
