#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/catalog/enums.h"
#include "core/catalog/object_type.h"

namespace polyrules {

// Names a stack within a world. It passes to whatever the stack changes into.
enum class ItemId : uint32_t { kNone };

enum class Buc : uint8_t { kUncursed, kBlessed, kCursed };
inline constexpr auto kBucNames =
    std::to_array<std::string_view>({"uncursed", "blessed", "cursed"});

// Where an item is, from its owner's point of view.
enum class Fate : uint8_t { kWorn, kCarried, kDropped, kMerged, kDestroyed };
inline constexpr auto kFateNames =
    std::to_array<std::string_view>({"worn", "carried", "dropped", "merged", "destroyed"});

enum class Hand : uint8_t { kNone, kRight, kLeft };

// A stack. A field that doesn't apply to its type is zero.
struct Item {
  ItemId id{};
  int32_t quantity = 1;
  ObjectId type{};
  ObjectId original{};  // Of a hazy item.
  ObjectId scales{};    // Melded onto a suit.
  SpeciesId species{};
  ArtifactId artifact{};
  uint16_t first_content = 0;  // In World::contents.
  uint16_t content_count = 0;
  uint16_t holder = 0;  // In World::monster_items, the index of the monster.
  int16_t charges = 0;
  uint16_t times_read = 0;
  uint16_t fuel = 0;
  uint16_t turns_left = 0;
  int8_t enchantment = 0;
  uint8_t recharged = 0;
  uint8_t erosion = 0;
  uint8_t corrosion = 0;
  uint8_t percent_eaten = 0;
  Buc buc{};
  Material material{};       // Always its real one, also where that follows from the type.
  Slot slot = Slot::kNone;   // Where it is worn or wielded now.
  Hand hand{};               // Of a worn ring.
  bool merged : 1 = false;   // It keeps its slot meanwhile.
  bool dropped : 1 = false;  // In World::monster_items: it lies on the monster's square.
  bool erodeproof : 1 = false;
  bool poisoned : 1 = false;
  bool greased : 1 = false;
  bool locked : 1 = false;
  bool trapped : 1 = false;
  bool lit : 1 = false;
  bool diluted : 1 = false;
  bool laid_by_hero : 1 = false;
  bool spinach : 1 = false;
  bool chained : 1 = false;
  bool holds_unlisted : 1 = false;  // For plans. To the rules it holds only what is listed.
  bool retouched : 1 = false;       // Only ever set while retouching is under way.
  // With no padding, a copy is three whole moves, which the processor can forward to the next.
  std::array<uint8_t, 5> unused{};

  bool IsCursed() const { return buc == Buc::kCursed; }
  bool IsBlessed() const { return buc == Buc::kBlessed; }
  bool IsArtifact() const { return artifact != ArtifactId::kNone; }
  bool IsHazy() const { return original != ObjectId::kNone; }
  // As the weapon, or as the second.
  bool IsHeld() const { return slot == Slot::kWeapon || slot == Slot::kOffhand; }
  // Worn, wielded or readied. A merged item is none of those.
  bool IsEquipped() const { return slot != Slot::kNone && !merged; }
  // A merged suit counts.
  bool IsWornArmor() const { return Index(slot) < kArmorSlots; }
  // Whether it gives its powers, which a merged item does and a weapon doesn't.
  bool GivesPowers() const { return slot != Slot::kNone && !IsHeld(); }

  bool operator==(const Item&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Item& item) {
    return Hash::combine(std::move(hash), item.id, item.type, item.quantity, item.species,
                         item.first_content, item.charges, item.times_read, item.turns_left,
                         item.enchantment, item.buc, item.material);
  }
};
static_assert(sizeof(Item) == 48);

}  // namespace polyrules
