#pragma once

#include <string>
#include <string_view>

#include "core/text/lexicon.h"

// A dump log puts square brackets round what the player hadn't known:
// "a [blessed] iron wand [of digging 0:4]".
namespace polyrules {

struct Bracketed {
  std::string seen;      // "a iron wand"
  std::string phrase;    // "a blessed iron wand"
  std::string revealed;  // "of digging"
};

// Takes a text without remarks. Charges in brackets go into `line`.
Bracketed SplitBrackets(std::string_view text, ItemLine& line);

// Gives `line` the type that was revealed after its look, or returns false if there is none such.
bool Reveal(const Lexicon& lexicon, std::string_view revealed, ItemLine& line);

}  // namespace polyrules
