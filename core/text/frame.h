#pragma once

#include <string>
#include <string_view>

// What surrounds an item on its line.
namespace polyrules {

// A line without its border, its inventory letter or "You see here".
struct Framed {
  std::string text;  // In its own letter case.
  char letter = 0;
  bool is_sighting = false;  // "You see here".
  bool may_be_cut = false;   // It is as long as a terminal's line, or NLE's buffer.

  bool promises_item() const { return letter != 0 || is_sighting; }
};

Framed Unframe(std::string_view line);

// The line to show again: without colours, odd spaces and dashes, or a border.
std::string Tidied(std::string_view line);

// Takes "a - ", "a + ", "a) ", "a: " and the like, with any symbol of the item's class.
char TakeLetter(std::string_view& text);

// Whether it starts as only an item does: with a count, an enchantment, "a" or a blessing.
bool StartsAsItem(std::string_view text);

bool HasLettersInARow(std::string_view text, int count);

// Whether a line of that many characters may have lost its end.
bool IsAsLongAsCutLine(size_t size);

}  // namespace polyrules
