#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/lexicon.h"

namespace polyrules {

struct PhraseContext {
  bool called = false;  // "called" follows, so the game has printed a kind in place of the look.
  bool cut = false;     // The noun may have lost its end.
};

// Reads a respelt count, adjectives and noun into `line`: "2 blessed rusty +1 daggers".
std::optional<Fault> ReadPhrase(const Lexicon& lexicon, std::string_view text,
                                PhraseContext context, ItemLine& line);

// Makes `line` the type that `noun` gives, and keeps its look.
void Identify(const ItemLine& noun, ItemLine& line);

}  // namespace polyrules
