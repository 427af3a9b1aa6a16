#pragma once

#include <string_view>

#include "core/text/screen/character_sheet.h"

// The status lines, in any game's layout, and as language agents spell them out.
namespace polyrules {

// Whether it has one of the status's fields, such as "HP:12(16)".
bool IsStatus(std::string_view text);

// Returns whether it is a line of the status. If a window may have `cut` it, its last field isn't
// trusted. A line with only a title or conditions counts where `is_expected`.
bool ReadStatus(const Ruleset& ruleset, std::string_view text, bool cut, bool is_expected,
                CharacterSheet& sheet);

}  // namespace polyrules
