#include "core/catalog/names.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace polyrules {
namespace {

constexpr size_t kLongestQuote = 80;
constexpr size_t kMostSuggestions = 3;

// Edits from one to the other, where swapping neighbours is one edit. Past `most` it gives up.
size_t EditDistance(std::string_view from, std::string_view to, size_t most) {
  if (from.size() > to.size() + most || to.size() > from.size() + most) return SIZE_MAX;
  std::vector<size_t> older(to.size() + 1);
  std::vector<size_t> previous(to.size() + 1);
  std::vector<size_t> row(to.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      const size_t replace = previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    if (std::ranges::min(row) > most + 1) return SIZE_MAX;
    older.swap(previous);
    previous.swap(row);
  }
  return previous.back();
}

// People often type only part of a name ("identify"), which is as near as a slip of two letters.
size_t Remoteness(const std::string& given, const std::string& known, size_t most) {
  const size_t edits = EditDistance(given, known, most);
  const bool is_part = given.size() >= 3 && known.find(given) != std::string::npos;
  return is_part ? std::min<size_t>(edits, 2) : edits;
}

}  // namespace

std::string Fold(std::string_view text) {
  std::string folded(text);
  if (std::ranges::any_of(text, [](char c) { return !absl::ascii_isascii(c); })) {
    absl::StrReplaceAll({{"\u00a0", " "}, {"\u2019", "'"}}, &folded);
  }
  std::ranges::replace_if(folded, absl::ascii_isspace, ' ');
  absl::RemoveExtraAsciiWhitespace(&folded);
  absl::AsciiStrToLower(&folded);
  return folded;
}

std::string Respell(std::string_view text) {
  return absl::StrReplaceAll(Fold(text), {{"grey", "gray"},
                                          {"armour", "armor"},
                                          {"labelled", "labeled"},
                                          {"jewelled", "jeweled"},
                                          {"aluminium", "aluminum"},
                                          {"colour", "color"},
                                          {"sabre", "saber"},
                                          {"mould", "mold"}});
}

std::string Printable(std::string_view text) {
  constexpr uint32_t kUnseen = U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK;
  std::string printable;
  for (size_t next = 0; next < text.size();) {
    const size_t start = next;
    UChar32 letter = 0;
    U8_NEXT(text.data(), next, text.size(), letter);
    if (letter >= 0 && (U_GET_GC_MASK(letter) & kUnseen) == 0) {
      printable += text.substr(start, next - start);
    } else if (letter > 0x7F) {
      absl::StrAppendFormat(&printable, "\\u%04x", letter);
    } else {
      for (const char byte : text.substr(start, next - start))
        printable += byte == '\n' ? "\\n" : absl::StrFormat("\\x%02x", static_cast<uint8_t>(byte));
    }
  }
  return printable;
}

std::string_view Utf8Prefix(std::string_view text, size_t bytes) {
  size_t size = 0;
  while (size < std::min(text.size(), bytes)) U8_FWD_1(text.data(), size, text.size());
  return text.substr(0, size);
}

std::string Quote(std::string_view text) {
  const std::string_view shown = Utf8Prefix(text, kLongestQuote);
  const std::string escaped =
      absl::StrReplaceAll(std::string(shown), {{"\\", "\\\\"}, {"\"", "\\\""}});
  return absl::StrCat("\"", Printable(escaped), shown.size() < text.size() ? "...\"" : "\"");
}

bool IsMisspelling(std::string_view given, std::string_view name) {
  constexpr size_t kMostSlips = 2;
  return EditDistance(Fold(given), Fold(name), kMostSlips) <= kMostSlips;
}

std::string DidYouMean(std::string_view given, std::span<const std::string_view> known) {
  const std::string folded = Fold(given.substr(0, kLongestQuote));
  size_t best = std::max<size_t>(2, folded.size() * 2 / 5);
  std::vector<std::string_view> nearest;
  for (const std::string_view name : known) {
    const size_t remoteness = Remoteness(folded, Fold(name), best);
    if (remoteness < best) nearest.clear();
    const bool has_room =
        nearest.size() < kMostSuggestions && std::ranges::count(nearest, name) == 0;
    if (remoteness <= best && has_room) nearest.push_back(name);
    best = std::min(best, remoteness);
  }
  std::string text;
  for (const std::string_view name : nearest) {
    absl::StrAppend(&text, text.empty() ? "; did you mean " : " or ", Quote(name));
  }
  return text.empty() ? text : text + "?";
}

}  // namespace polyrules
