#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/catalog/ruleset.h"
#include "core/state/item.h"
#include "core/text/frame.h"

// Reads items as the games print them and as people type them.

namespace polyrules {

// No game prints a longer line.
inline constexpr size_t kLongestItemLine = 512;

// What one line says about an item. What it doesn't say is empty, zero or false.
struct ItemLine {
  ObjectId type{};  // None for a bare class or appearance, even one that only one type has.
  std::optional<ObjectClass> object_class;
  std::string appearance;         // As the tables spell it.
  bool look_is_shuffled = false;  // So every item with this look is of one type.
  Material look_material{};       // Where the material goes with the look.
  // Without a type, those that the line could mean, in the tables' order.
  std::vector<ObjectId> candidates;
  ArtifactId artifact{};
  SpeciesId species{};
  ObjectId scales{};    // Melded onto a suit.
  Material material{};  // Only in a game where items have their own.

  int64_t quantity = 1;  // Units, even of a type that doesn't stack.
  std::optional<Buc> buc;
  bool buc_is_implied = false;  // No word gives `buc`, but the game would have printed any other.
  std::optional<int> enchantment;
  std::optional<int> charges;
  std::optional<int> recharged;
  int erosion = 0;
  int corrosion = 0;
  int contents = 0;  // Stacks, which the line only counts.

  std::string called;  // The player's label for the type.
  std::string named;   // And for this stack, unless that makes it an artifact.
  int price = 0;       // That a shop asks for each unit.
  std::string unread;  // Remarks that weren't understood, as they stand.

  bool unpaid = false;
  bool for_sale = false;
  bool price_is_remembered = false;  // So it doesn't show that a shop has the item now.
  bool empty = false;
  bool rusts = false;  // It is called rusty or rustproof, as only iron is.
  bool erodeproof = false;
  bool greased = false;
  bool poisoned = false;
  bool diluted = false;
  bool partly_eaten = false;
  bool locked = false;
  bool trapped = false;
  bool lit = false;
  bool laid_by_hero = false;
  bool spinach = false;
  bool chained = false;
  bool hazy = false;
  bool merged = false;
  bool quivered = false;
  bool leashed = false;  // A leash with a pet on it.

  bool twoweapon = false;   // It is the offhand, and in use.
  Slot slot = Slot::kNone;  // Where it is worn, wielded or readied.
  Hand hand{};              // Of a worn ring.
  char letter = 0;

  // For what all its candidates share, such as their slot.
  ObjectId AnyType() const { return candidates.empty() ? type : candidates.front(); }

  bool operator==(const ItemLine&) const = default;
};

// Reads a line that must be an item. The error, INVALID_ARGUMENT, gives the cause and the nearest
// names. Every role's words are understood; `role` settles whether a missing "uncursed" says
// anything.
absl::StatusOr<ItemLine> ReadItemLine(const Ruleset& ruleset, std::string_view line,
                                      const Role* role = nullptr);

// Why a line can't be read. The nearest names cost far more than the reading, so they are looked
// for only if it is reported.
struct Fault {
  std::string cause;
  std::string unknown_words;
};

// ReadItemLine in its steps, for a reader that has more to go by than the line.
std::optional<Fault> ReadFramedItem(const Ruleset& ruleset, const Framed& framed, ItemLine& line);
// Fills in an "uncursed" that the game leaves out. `role` may be null.
void ImplyUncursed(const Ruleset& ruleset, const Role* role, ItemLine& line);
// The cause, with the nearest names.
std::string Explained(const Ruleset& ruleset, const Fault& fault);

// Reads a look, with or without its class word: "milky" or "milky potion". Only one that several
// classes have needs `object_class`.
absl::StatusOr<ItemLine> ReadAppearance(const Ruleset& ruleset, std::string_view look,
                                        std::optional<ObjectClass> object_class);

}  // namespace polyrules
