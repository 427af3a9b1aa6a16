#pragma once

#include <string>
#include <string_view>

#include "core/text/inventory.h"

// What follows an item's name: whatever is in parentheses or braces, its price and its contents.
namespace polyrules {

// Notes in `line` what the remarks of a respelt text say, and returns the text without them. An
// item that is said to be worn gets `worn`, since its slot depends on its type.
std::string TakeRemarks(std::string_view text, ItemLine& line, bool& worn);

// Reads "0:4", and returns whether that is all of `text`.
bool ReadCharges(std::string_view text, ItemLine& line);

}  // namespace polyrules
