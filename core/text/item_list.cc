#include "core/text/item_list.h"

#include "absl/strings/ascii.h"
#include "core/text/inventory.h"
#include "core/text/pattern.h"
#include "core/text/remarks.h"

namespace polyrules {
namespace {

// The size of the comma, semicolon or "and" that starts there, or 0.
size_t SeparatorAt(std::string_view line, size_t at) {
  static const Pattern kThousands = {R"(^\d,\d{3}(?:\D|$))"};
  const std::string_view rest = line.substr(at);
  for (const std::string_view word : {", and ", " and "}) {
    if (rest.starts_with(word)) return word.size();
  }
  if (rest.starts_with(',')) return at > 0 && Finds(line.substr(at - 1, 6), kThousands) ? 0 : 1;
  return rest.starts_with(';') ? 1 : 0;
}

// Cut at every separator that is outside brackets and quotes.
std::vector<std::string_view> Pieces(std::string_view line) {
  std::vector<std::string_view> pieces;
  size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    // One that stands alone is the symbol of a class.
    const bool is_symbol = at > 0 && line[at - 1] == ' ' && line.substr(at + 1).starts_with(' ');
    if (c == '"' && !is_symbol) quoted = !quoted;
    if ((c == '(' || c == '[' || c == '{') && !is_symbol) ++depth;
    if (c == ')' || c == ']' || c == '}') depth = std::max(depth - 1, 0);
    const size_t size = depth > 0 || quoted ? 0 : SeparatorAt(line, at);
    if (size == 0) continue;
    pieces.push_back(line.substr(start, at - start));
    start = at + size;
    at = start - 1;
  }
  pieces.push_back(line.substr(start));
  return pieces;
}

// Whether a piece is more of the item before it.
bool Continues(std::string_view item, std::string_view piece) {
  if (Trimmed(piece, " .").empty() || IsShopTalk(piece) || item.size() > kLongestItemLine)
    return true;
  if (!HasGivenName(item) || item.ends_with(')')) return false;
  // A name can hold anything, so it ends only at what is surely another item.
  const Framed next = Unframe(piece);
  return next.letter == 0 && (Unframe(item).letter != 0 || !StartsAsItem(next.text));
}

}  // namespace

std::vector<std::string_view> SplitItemList(const Ruleset& ruleset, std::string_view line) {
  if (line.find_first_of(",;") == std::string_view::npos && !Contains(line, " and ")) return {line};
  std::vector<std::string_view> items;
  for (const std::string_view piece : Pieces(line)) {
    if (!items.empty() && Continues(items.back(), piece)) {
      items.back() = {items.back().data(), piece.data() + piece.size()};
    } else if (!Trimmed(piece).empty()) {
      items.push_back(piece);
    }
  }
  for (std::string_view& item : items) item = Trimmed(item);
  // Some artifacts and species have such names.
  ItemLine whole;
  const bool is_one =
      items.size() <= 1 || (!HasGivenName(line) && !ReadFramedItem(ruleset, Unframe(line), whole) &&
                            whole.object_class != ObjectClass::kScroll);
  return is_one ? std::vector{line} : items;
}

}  // namespace polyrules
