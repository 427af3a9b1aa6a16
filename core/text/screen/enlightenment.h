#pragma once

#include <string_view>

#include "core/text/screen/character_sheet.h"

namespace polyrules {

// Reads a line of the attributes screen or of enlightenment, in the present or the past; or the
// welcome, or a dump log's line on the character. Returns whether it is one that tells something.
bool ReadEnlightenment(const Ruleset& ruleset, std::string_view text, CharacterSheet& sheet);

// Enlightenment has been read to its end, so what it didn't mention, the hero lacks.
void EndEnlightenment(CharacterSheet& sheet);

}  // namespace polyrules
