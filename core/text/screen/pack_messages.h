#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/text/inventory.h"

// The game's messages that tell of a change to the pack.
namespace polyrules {

struct PackMessage {
  enum class Kind : uint8_t {
    kPutOn,
    kTakenOff,    // Of `item`; or if that is empty, of what is in its slot.
    kGone,        // Dropped, sold or stolen.
    kStowed,      // In `container`.
    kRelettered,  // `item` has its new letter.
    kUnclear,     // It doesn't say which item.
  };

  Kind kind = Kind::kUnclear;
  uint32_t line = 0;
  ItemLine item;
  ItemLine container;
};

std::optional<PackMessage> ReadPackMessage(const Ruleset& ruleset, std::string_view text);

// Whether a row of messages holds one that may be such a message.
bool MentionsPack(std::string_view text);

// Removes the words before an inventory line in a message, such as "You have much trouble lifting".
void TakeAnnouncementsOpening(std::string& text);

}  // namespace polyrules
