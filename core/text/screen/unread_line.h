#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/inventory.h"

// What a line can be that doesn't read as an item.
namespace polyrules {

enum class Prose : uint8_t {
  kFromGame,  // A message, a prompt or part of the map.
  kSentence,  // Which may be a person's.
  kFragment,  // Which may be a misspelt item.
};

Prose KindOfProse(std::string_view text);

// The line as a slime mold, if its unknown noun can be the player's name for that fruit.
std::optional<ItemLine> AsFruit(const Ruleset& ruleset, const Framed& framed, const Fault& fault);

// Another game in which the line is an item, and no food. Null if there is none.
const Ruleset* GameThatHas(const Framed& framed, const Ruleset& other_than);

}  // namespace polyrules
