#include "core/text/frame.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "core/catalog/names.h"
#include "core/catalog/object_type.h"
#include "core/text/scan.h"
#include "core/text/screen/terminal.h"

namespace polyrules {
namespace {

// NLE keeps 80 bytes, of which the last may be a terminator. A bot may put "a - " before them.
constexpr size_t kShortestCut = 79;
constexpr size_t kLongestCut = 84;

// But for the full stop of venom.
constexpr std::string_view kClassSymbols =
    kObjectClassSymbols.substr(0, kObjectClassSymbols.find('.'));

// With plain spaces and dashes, and "|" for each line-drawing character.
std::string Plain(std::string_view line) {
  const std::string drawn = HasTerminalCodes(line)
                                ? DrawnText(line, /*most_lines=*/4).value_or(std::string(line))
                                : std::string(line);
  std::string plain = absl::StrReplaceAll(drawn, {{"\ufeff", ""},
                                                  {"\u00a0", " "},
                                                  {"\u2013", "-"},
                                                  {"\u2014", "-"},
                                                  {"\u2212", "-"},
                                                  {"\u201c", "\""},
                                                  {"\u201d", "\""},
                                                  {"\u00b7", "."}});
  for (size_t i = 0; i + 2 < plain.size(); ++i) {
    if (plain[i] == '\xe2' && (plain[i + 1] == '\x94' || plain[i + 1] == '\x95'))
      plain.replace(i, 3, "|");
  }
  std::ranges::replace_if(
      plain, [](char c) { return c == 0 || absl::ascii_isspace(c); }, ' ');
  return plain;
}

bool StartsWithArticle(std::string_view text) {
  return text.starts_with("a ") || text.starts_with("an ") || text.starts_with("the ");
}

bool StartsWithCount(std::string_view text) {
  return StartsWithArticle(text) || (!text.empty() && absl::ascii_isdigit(text[0]));
}

bool TakeClassSymbol(std::string_view& text) {
  if (text.size() < 3 || text[1] != ' ' || !Contains(kClassSymbols, text.substr(0, 1)))
    return false;
  const std::string_view rest = text.substr(2);
  // These two could also begin a count or an enchantment.
  if ((text[0] == '0' || text[0] == '+') && !StartsWithArticle(rest)) return false;
  text = rest;
  return true;
}

// A menu can lie over the map, which has no words.
char TakeLetterAfterMap(std::string_view& text) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (i > 0 && absl::ascii_isalpha(text[i - 1]) && absl::ascii_isalpha(text[i])) break;
    if (i > 0 && text[i - 1] != ' ' && text[i - 1] != '|') continue;
    std::string_view rest = text.substr(i);
    if (const char letter = TakeLetter(rest)) {
      text = rest;
      return letter;
    }
  }
  return 0;
}

bool TakeSighting(std::string_view& text) {
  const std::string lower = absl::AsciiStrToLower(std::string(text));
  for (const std::string_view opening : {"you see here ", "you feel here "}) {
    const size_t at = lower.find(opening);
    if (at == std::string::npos) continue;
    text.remove_prefix(at + opening.size());
    return true;
  }
  return false;
}

}  // namespace

bool HasLettersInARow(std::string_view text, int count) {
  int run = 0;
  return std::ranges::any_of(text, [&](char c) {
    run = absl::ascii_isalpha(c) ? run + 1 : 0;
    return run == count;
  });
}

bool IsAsLongAsCutLine(size_t size) { return size >= kShortestCut && size <= kLongestCut; }

char TakeLetter(std::string_view& text) {
  if (text.empty() || !(absl::ascii_isalpha(text[0]) || text[0] == '$' || text[0] == '#')) return 0;
  std::string_view rest = Trimmed(text.substr(1));
  const bool spaced = text.substr(1).starts_with(' ');
  // These are corridors.
  if (text[0] == '#' && (rest.starts_with('#') || text.substr(1).starts_with("  "))) return 0;
  const bool marked =
      Take(rest, ")") || Take(rest, "- ") || Take(rest, ": ") ||
      (spaced &&
       (Take(rest, "+ ") || Take(rest, "# ") ||
        (StartsWithCount(rest.substr(std::min<size_t>(rest.size(), 2))) && TakeClassSymbol(rest))));
  // Without a space after it, the dash could be a minus sign or that of "T-shirt".
  const bool tight = !marked && Take(rest, "-") && !rest.empty() &&
                     (spaced ? absl::ascii_isalpha(rest[0]) : StartsWithCount(rest));
  if ((!marked && !tight) || !HasLettersInARow(rest, 2)) return 0;
  const char letter = text[0];
  text = Trimmed(rest);
  TakeClassSymbol(text);
  return letter;
}

bool StartsAsItem(std::string_view text) {
  if (text.starts_with("a ") || text.starts_with("an ")) return true;
  const std::string folded = Fold(text);
  std::string_view rest = folded;
  if (!Take(rest, "a ")) Take(rest, "an ");
  if (Take(rest, "blessed ") || Take(rest, "uncursed ") || Take(rest, "cursed ")) return true;
  if (!Take(rest, "+")) Take(rest, "-");
  return TakeGroupedNumber(rest) && rest.starts_with(' ') && HasLettersInARow(rest, 2);
}

std::string Tidied(std::string_view line) { return std::string(Trimmed(Plain(line), " |")); }

Framed Unframe(std::string_view line) {
  const std::string tidied = Tidied(line);
  std::string_view text = tidied;
  Framed framed;
  framed.may_be_cut = line.size() >= kShortestCut && text.size() <= kLongestCut;
  framed.letter = TakeLetterAfterMap(text);
  framed.is_sighting = framed.letter == 0 && TakeSighting(text);
  // Another message can follow.
  if (framed.promises_item() && (framed.is_sighting || text.back() != ')')) TakeFrom(text, ".  ");
  if (!Take(text, "- ")) Take(text, "* ");  // A list's bullet.
  TakeBack(text, "--More--");
  framed.text = Trimmed(text);
  return framed;
}

}  // namespace polyrules
