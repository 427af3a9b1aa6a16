#pragma once

#include <string>
#include <string_view>

// What surrounds an item on its line, and the lines that hold none.
namespace polyrules {

// A line without its border, its inventory letter or "You see here".
struct Framed {
  std::string text;  // In its own letter case.
  char letter = 0;
  bool promises_item = false;  // By a letter or "You see here".
  bool may_be_cut = false;     // It is as long as NLE's buffer.
};

Framed Unframe(std::string_view line);

// The line to show again: without colours, odd spaces and dashes, or a border.
std::string Tidied(std::string_view line);

// Such as "Potions", which would otherwise read as an item.
bool IsHeading(const Framed& line);

// Whether a line that doesn't read as an item is a message, a status line or part of the map. In
// doubt it isn't, so that a misspelt item is reported.
bool IsOtherOutput(const Framed& line);

}  // namespace polyrules
