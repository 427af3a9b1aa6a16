#include "core/text/frame.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "core/catalog/names.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

// NLE keeps 80 bytes, of which the last may be a terminator. A bot may put "a - " before them.
constexpr size_t kShortestCut = 79;
constexpr size_t kLongestCut = 84;

constexpr auto kHeadings = std::to_array<std::string_view>({"amulets",
                                                            "armor",
                                                            "armour",
                                                            "bagged/boxed items",
                                                            "boulders/statues",
                                                            "chains",
                                                            "coins",
                                                            "comestibles",
                                                            "food",
                                                            "gems",
                                                            "gems/stones",
                                                            "illegal objects",
                                                            "inventory",
                                                            "iron balls",
                                                            "other items",
                                                            "potions",
                                                            "rings",
                                                            "scrolls",
                                                            "spellbooks",
                                                            "tools",
                                                            "venoms",
                                                            "wands",
                                                            "weapons"});

constexpr auto kMessageStarts = std::to_array<std::string_view>(
    {"(", "--", "contents of ", "inventory ", "not carrying ", "pick up ", "there ", "things that ",
     "total ", "what ", "you ", "your "});

// Text captured from a terminal carries its colours, as ESC [ numbers letter.
std::string WithoutTerminalCodes(std::string_view line) {
  std::string text;
  while (!line.empty()) {
    const size_t end =
        line.starts_with("\x1b[") ? line.find_first_not_of("0123456789;:?", 2) : line.npos;
    if (end != line.npos && absl::ascii_isalpha(line[end])) {
      line.remove_prefix(end + 1);
    } else if (!Take(line, "\x1b(B")) {
      text += line.front();
      line.remove_prefix(1);
    }
  }
  return text;
}

// With plain spaces and dashes, and "|" for each line-drawing character.
std::string Plain(std::string_view line) {
  std::string plain = absl::StrReplaceAll(WithoutTerminalCodes(line), {{"\ufeff", ""},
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

bool HasLettersInARow(std::string_view text, int count) {
  int run = 0;
  return std::ranges::any_of(text, [&](char c) {
    run = absl::ascii_isalpha(c) ? run + 1 : 0;
    return run == count;
  });
}

// Takes "a - ", "a + ", "a) " and the like.
char TakeLetter(std::string_view& text) {
  if (text.empty() || !(absl::ascii_isalpha(text[0]) || text[0] == '$' || text[0] == '#')) return 0;
  std::string_view rest = Trimmed(text.substr(1));
  const bool spaced = text.substr(1).starts_with(' ');
  const bool marked = Take(rest, ")") || Take(rest, "- ") ||
                      (spaced && (Take(rest, "+ ") || Take(rest, "# ") || Take(rest, "* ")));
  // Without a space after it, the dash could be a minus sign or that of "T-shirt".
  const bool tight = !marked && Take(rest, "-") && !rest.empty() &&
                     (spaced ? absl::ascii_isalpha(rest[0])
                             : rest.starts_with("a ") || rest.starts_with("an ") ||
                                   rest.starts_with("the ") || absl::ascii_isdigit(rest[0]));
  if ((!marked && !tight) || !HasLettersInARow(rest, 2)) return 0;
  const char letter = text[0];
  text = rest;
  return letter;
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
    TakeFrom(text, ".  ");  // Another message can follow.
    return true;
  }
  return false;
}

// Whether it starts as only an item does: with a count, an enchantment, "a" or a blessing.
bool StartsAsItem(std::string_view text) {
  if (text.starts_with("a ") || text.starts_with("an ")) return true;
  const std::string folded = Fold(text);
  std::string_view rest = folded;
  if (!Take(rest, "a ")) Take(rest, "an ");
  if (Take(rest, "blessed ") || Take(rest, "uncursed ") || Take(rest, "cursed ")) return true;
  Take(rest, "+");
  return TakeNumber<int64_t>(rest) && rest.starts_with(' ') && HasLettersInARow(rest, 2);
}

}  // namespace

std::string Tidied(std::string_view line) { return std::string(Trimmed(Plain(line), " |")); }

Framed Unframe(std::string_view line) {
  const std::string tidied = Tidied(line);
  std::string_view text = tidied;
  Framed framed;
  framed.may_be_cut = line.size() >= kShortestCut && text.size() <= kLongestCut;
  framed.letter = TakeLetterAfterMap(text);
  framed.promises_item = framed.letter != 0 || TakeSighting(text);
  if (framed.promises_item) TakeFrom(text, "|");
  if (!Take(text, "- ")) Take(text, "* ");  // A list's bullet.
  TakeBack(text, "--More--");
  framed.text = Trimmed(text);
  return framed;
}

bool IsHeading(const Framed& line) {
  const std::string folded = Fold(line.text);
  std::string_view title = folded;
  TakeFrom(title, " ('");  // The class's symbol.
  return !line.promises_item && std::ranges::count(kHeadings, Trimmed(title, " -=:")) > 0;
}

bool IsOtherOutput(const Framed& line) {
  const std::string& text = line.text;
  if (line.promises_item || StartsAsItem(text)) return false;
  const bool is_ascii = std::ranges::all_of(text, absl::ascii_isascii);
  if (is_ascii && !HasLettersInARow(text, 3)) return true;
  const std::string folded = Fold(text);
  const auto starts = [&](std::string_view start) { return folded.starts_with(start); };
  const auto is_label = [](char a, char b) { return absl::ascii_isalpha(a) && b == ':'; };
  const bool is_sentence = (absl::ascii_isupper(text.front()) || text.front() == '"') &&
                           Contains(".!?\"]", text.substr(text.size() - 1));
  return is_sentence || Contains(text, "? [") || text.back() == ':' ||
         std::ranges::any_of(kMessageStarts, starts) ||
         std::ranges::adjacent_find(text, is_label) != text.end();
}

}  // namespace polyrules
