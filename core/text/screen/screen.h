#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/text/inventory.h"
#include "core/text/screen/character_sheet.h"
#include "core/text/screen/discoveries.h"
#include "core/text/screen/pack_messages.h"

// Reads whatever a player or a bot pastes: screens, dump logs, raw terminal output or a typed list.
namespace polyrules {

struct ShownItem {
  static constexpr int kNone = -1;

  uint32_t line = 0;  // From 1.
  std::string text;   // From which ReadItemLine gives `said` again.
  ItemLine said;
  int pile = kNone;            // In Screen::piles, if it is neither in the pack nor in a container.
  int container = kNone;       // In Screen::items.
  bool is_replaced = false;    // A later line has the same stack.
  bool may_be_in_use = false;  // Its line is cut before it would say so.
  std::string fruit;           // The player's name for a slime mold, if it was read as one.

  bool IsInPack() const { return pile == kNone && container == kNone; }
};

// The things on one square, or in a container that the text doesn't show.
struct ShownPile {
  std::optional<ItemLine> container;
};

struct SkippedText {
  uint32_t line = 0;
  std::string text;
  bool may_matter = false;  // It is nothing that a game prints.
};

struct Screen {
  enum class Pack : uint8_t { kNotShown, kPart, kWhole };

  const Ruleset* ruleset = nullptr;
  const Ruleset* named_game = nullptr;  // By the text itself.
  std::vector<ShownItem> items;         // In the order of the text.
  std::vector<ShownPile> piles;
  std::vector<Discovery> discoveries;
  std::vector<PackMessage> pack_messages;  // Those above any line of the pack.
  CharacterSheet hero;
  bool shows_hero = false;
  Pack pack = Pack::kNotShown;  // Whole, unless the text gives a sign that it isn't.
  bool lacks_pages = false;     // Of the inventory.
  std::vector<SkippedText> skipped;
};

struct ScreenOptions {
  const Ruleset* ruleset = nullptr;  // Default: the game that the text names, or the default one.
  std::string role;                  // In place of the text's.
  size_t most_lines = 10'000;        // And items.
  std::function<bool()> cancelled;
};

// A line that promises an item and can't be read is INVALID_ARGUMENT, with its number, the cause
// and the nearest names. The time is linear in the text.
absl::StatusOr<Screen> ReadScreen(std::string_view text, const ScreenOptions& options = {});

}  // namespace polyrules
