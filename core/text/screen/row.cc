#include "core/text/screen/row.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "core/text/pattern.h"

namespace polyrules {
namespace {

constexpr size_t kTabWidth = 8;
constexpr UChar32 kByteOrderMark = 0xFEFF;
constexpr UChar32 kZeroWidthSpace = 0x200B;
constexpr UChar32 kBullet = 0x2022;

char CellOf(UChar32 letter) {
  if (letter == 0 || u_isUWhiteSpace(letter)) return ' ';
  if (letter < 0x80) return static_cast<char>(letter);
  if (ublock_getCode(letter) == UBLOCK_BOX_DRAWING) return Row::kBorder;
  if (u_hasBinaryProperty(letter, UCHAR_DASH)) return '-';
  if (u_hasBinaryProperty(letter, UCHAR_QUOTATION_MARK)) return '\'';
  if (letter == kBullet) return '*';
  return u_isalpha(letter) ? static_cast<char>('a' + letter % 16) : '.';
}

// Monsters are letters too, but seldom stand in a row of different ones with nothing else between.
bool IsWord(std::string_view token) {
  token.remove_prefix(std::min(token.find_first_not_of("([\"'*-"), token.size()));
  TakeBack(token, "...");
  TakeBack(token, ".");
  const auto is_symbol = [](char c) { return Contains(".#~@{}<>_^%&`\\|", {&c, 1}); };
  const auto differ = [](char a, char b) {
    return a != b && absl::ascii_isalpha(a) && absl::ascii_isalpha(b);
  };
  // A terminal that lacks line-drawing characters shows a wall as "lqqqk".
  if (Contains(token, "qq")) return false;
  static const Pattern kSyllables = {
      "[a-z][aeiou][b-df-hj-np-tv-z]{2}|[b-df-hj-np-tv-z]{2}[aeiou][a-z]"};
  const auto symbols = static_cast<size_t>(std::ranges::count_if(token, is_symbol));
  return std::ranges::adjacent_find(token, differ) != token.end() &&
         (symbols == 0 || (4 * symbols < token.size() && Finds(token, kSyllables)));
}

// Calls `visit` with each run of cells that has no space, until that returns true.
template <typename Visit>
bool AnyToken(std::string_view cells, Visit visit) {
  for (size_t at = cells.find_first_not_of(' '); at != std::string_view::npos;) {
    const size_t end = std::min(cells.find(' ', at), cells.size());
    if (visit(at, cells.substr(at, end - at))) return true;
    at = cells.find_first_not_of(' ', end);
  }
  return false;
}

}  // namespace

Row::Row(std::string_view line) {
  const auto add = [&](char cell, std::string_view bytes) {
    cells_ += cell;
    starts_.push_back(text_.size());
    text_ += cell == ' ' ? " " : bytes;
  };
  for (size_t next = 0; next < line.size();) {
    const size_t start = next;
    UChar32 letter = 0;
    U8_NEXT(line.data(), next, line.size(), letter);
    if (letter == '\t') {
      for (size_t i = kTabWidth - cells_.size() % kTabWidth; i > 0; --i) add(' ', " ");
    } else if (letter < 0) {
      add('.', "\ufffd");
    } else if (letter != kByteOrderMark && letter != kZeroWidthSpace) {
      add(CellOf(letter), line.substr(start, next - start));
    }
  }
  starts_.push_back(text_.size());
  BlankMarkdown();
  cells_.resize(cells_.find_last_not_of(' ') + 1);
  // The lines of an IBM code page aren't UTF-8, and a row that starts with one is no item's.
  const auto is_lost = [&](size_t i) { return text_.compare(starts_[i], 3, "\ufffd") == 0; };
  if (const size_t first = cells_.find_first_not_of(' ');
      first != std::string::npos && is_lost(first)) {
    for (size_t i = first; i < cells_.size(); ++i) cells_[i] = is_lost(i) ? kBorder : cells_[i];
  }
  // A bar between two letters is part of a name.
  for (size_t i = 1; i + 1 < cells_.size(); ++i) {
    if (text_[starts_[i]] == kBorder && absl::ascii_isalnum(cells_[i - 1]) &&
        absl::ascii_isalnum(cells_[i + 1]))
      cells_[i] = '/';
  }
}

void Row::BlankMarkdown() {
  static const Pattern kMarks = {
      R"(^((?: {0,3}>)*(?: {0,9}(?:[-*] (?:\[[ x]\] )?|\d{1,2}[.)] |#{1,6} ))?(?: *(?:\*\*|`))?)([ \w$+(].|$))"};
  std::string marks;
  if (cells_.find_first_of(">-*#`.)") > 12 || !Finds(cells_, kMarks, marks)) return;
  std::string_view rest = std::string_view(cells_).substr(marks.size());
  // "#" is an inventory letter as well, and each of these a symbol of the map.
  if (marks.ends_with("# ") && rest.starts_with("- ")) marks.resize(marks.find('#'));
  if (marks.find_first_not_of("> ") != std::string::npos && !HasWord(rest)) return;
  for (const std::string_view pair : {"**", "`"}) {
    const size_t close = marks.ends_with(pair) ? rest.find(pair) : std::string_view::npos;
    if (close != std::string_view::npos)
      cells_.replace(marks.size() + close, pair.size(), pair.size(), ' ');
  }
  cells_.replace(0, marks.size(), marks.size(), ' ');
}

std::string Row::Text(size_t begin, size_t end) const {
  std::string text;
  for (size_t i = begin; i < std::min(end, cells_.size()); ++i)
    text += cells_[i] == ' '
                ? " "
                : std::string_view(text_).substr(starts_[i], starts_[i + 1] - starts_[i]);
  return std::string(Trimmed(text));
}

bool HasWord(std::string_view cells) {
  return AnyToken(cells, [](size_t, std::string_view token) { return IsWord(token); });
}

size_t MapBeforeWords(std::string_view cells) {
  size_t size = 0;
  AnyToken(cells, [&](size_t at, std::string_view token) {
    const bool after_gap = at >= 2 && cells[at - 2] == ' ';
    const bool is_count = token == "a" || token == "an" || absl::ascii_isdigit(token.front());
    if (after_gap && (size > 0 || is_count)) size = at;
    if (IsWord(token)) return true;
    const bool is_terrain = Contains(token, "--") || Contains(token, "qq") ||
                            token.find_first_of(".#~@{}<>_^%&`") != std::string_view::npos;
    if (is_terrain && !absl::ascii_isalnum(token.front())) size = at + token.size();
    return false;
  });
  return size;
}

}  // namespace polyrules
