#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/catalog/enums.h"
#include "core/chance/lottery.h"

namespace polyrules {

enum class ObjectClass : uint8_t {
  kWeapon,
  kArmor,
  kRing,
  kAmulet,
  kTool,
  kFood,
  kPotion,
  kScroll,
  kSpellbook,
  kWand,
  kCoin,
  kGem,
  kLargeStone,
  kBall,
  kChain,
  kVenom
};
inline constexpr auto kObjectClassNames = std::to_array<std::string_view>(
    {"weapon", "armor", "ring", "amulet", "tool", "food", "potion", "scroll", "spellbook", "wand",
     "coin", "gem", "large stone", "ball", "chain", "venom"});
// On the map.
inline constexpr std::string_view kObjectClassSymbols = ")[=\"(%!?+/$*`0_.";
static_assert(kObjectClassSymbols.size() == kObjectClassNames.size());

enum class Material : uint8_t {
  kNone,
  kLiquid,
  kWax,
  kVeggy,
  kFlesh,
  kPaper,
  kCloth,
  kLeather,
  kWood,
  kBone,
  kDragonHide,
  kIron,
  kMetal,
  kCopper,
  kSilver,
  kGold,
  kPlatinum,
  kMithril,
  kPlastic,
  kGlass,
  kGemstone,
  kMineral
};
inline constexpr auto kMaterialNames = std::to_array<std::string_view>(
    {"none",     "liquid",  "wax",         "veggy", "flesh",    "paper",  "cloth",  "leather",
     "wood",     "bone",    "dragon hide", "iron",  "metal",    "copper", "silver", "gold",
     "platinum", "mithril", "plastic",     "glass", "gemstone", "mineral"});
using Materials = EnumSet<Material>;

constexpr bool IsFlimsy(Material material) {
  return material >= Material::kLiquid && material <= Material::kLeather;
}
constexpr bool IsMetallic(Material material) {
  return material >= Material::kIron && material <= Material::kMithril;
}

enum class Slot : uint8_t {
  kSuit,
  kCloak,
  kShirt,
  kHelmet,
  kGloves,
  kBoots,
  kShield,
  kEyewear,
  kAmulet,
  kWeapon,
  kRing,
  kOffhand,  // The second weapon, in use or only readied.
  kSaddle,
  kNone
};
inline constexpr size_t kArmorSlots = Index(Slot::kShield) + 1;
inline constexpr auto kSlotNames = std::to_array<std::string_view>(
    {"suit", "cloak", "shirt", "helmet", "gloves", "boots", "shield", "eyewear", "amulet", "weapon",
     "ring", "offhand", "saddle"});

// What is true of a type of object.
enum class Tag : uint8_t {
  // Columns of the table.
  kMagical,
  kStackable,
  kCharged,
  kEnchantable,
  kTwoHanded,
  kWeaponTool,
  kPoisonable,
  kContainer,
  kValuableGem,
  kIndestructible,
  kFireproof,
  // From a game's lore.
  kImmune,        // Always left alone.
  kNeverChanges,  // Resists and shudders as usual, but stays as it is where it would change.
  kForbidden,     // Replaced when drawn.
  kNeverHazy,
  kNeverGreased,
  kHasSpecies,
  kLockable,
  kEyewear,
  kLightSource,
  kSturdy,  // Never made of glass or plastic.
  kBlowsUpBags,
  kFitsHobbits,
  kTurnsTraps,      // Boots that a trap changes in place of the hero.
  kWornByMonsters,  // An amulet that a monster puts on, given the choice.
  kCursesItself,    // As it goes on.
  kLightRobe,       // A suit in which a monk still moves freely.
  kCoversEyes,
  kKeepsNoPower,  // Eating it doesn't make its power the hero's own.
  // From the rest of the row, so that the usual item costs one test.
  kMayHaveOwnRule,      // It may be immune, stay as it is, or become something particular.
  kHasFreshAttributes,  // A new one has an enchantment, charges, species or finish to roll.
};

// Why a player wouldn't stake an item on a polymorph.
enum class Treasure : uint8_t {
  kNone,
  kWishes,
  kLifesaver,
  kDragonArmor,
  kAscensionKit,
  kGenocide,
  kImprovement,
  kStaple,  // Only the last of its type.
  // These two go by the item, and no type has them.
  kHolyWater,
  kWellEnchanted,
};
inline constexpr auto kTreasureNames = std::to_array<std::string_view>(
    {"", "wishes", "lifesaver", "dragon armour", "ascension kit", "genocide", "improvement",
     "staple", "holy water", "well enchanted"});

enum class WeaponUse : uint8_t { kMelee, kLauncher, kAmmunition, kMissile, kPolearm, kLightsaber };
inline constexpr auto kWeaponUseNames = std::to_array<std::string_view>(
    {"melee", "launcher", "ammunition", "missile", "polearm", "lightsaber"});

enum class Edge : uint8_t { kPierces, kSlashes, kBludgeons };
inline constexpr auto kEdgeNames =
    std::to_array<std::string_view>({"pierces", "slashes", "bludgeons"});

// A sum of dice and a constant.
struct DamageRoll {
  std::vector<int> dice;  // The sides of each.
  int bonus = 0;
};

// How a weapon or weapon-tool fights.
struct WeaponStats {
  WeaponUse use{};
  bool is_spear = false;  // Or a javelin.
  bool is_blade = false;  // Any dagger, knife, axe or sword.
  int to_hit = 0;
  EnumSet<Edge> edges;
  DamageRoll small_damage;
  DamageRoll large_damage;

  bool IsForShooting() const { return use >= WeaponUse::kLauncher && use <= WeaponUse::kMissile; }
};

// The little that most changes read of a type. A game's all fit in a corner of the fastest cache.
struct ObjectTraits {
  EnumSet<Tag, 32> tags;
  ObjectClass object_class{};
  Material material{};
  Slot slot = Slot::kNone;  // Where it can be worn.

  bool Is(Tag tag) const { return tags.Has(tag); }
  bool Is(ObjectClass other) const { return object_class == other; }
};
static_assert(Index(Tag::kHasFreshAttributes) < 32 && sizeof(ObjectTraits) == 8);

struct ObjectType : ObjectTraits {
  Powers powers;  // Given while it is worn.
  Range fresh_charges;
  Range fresh_fuel;
  int spell_level = 0;
  int frequency = 0;
  int weight = 0;
  int price = 0;
  int magic_cancellation = 0;
  int armor_bonus = 0;
  int turns_to_put_on = 0;
  int nutrition = 0;
  EnumSet<Attribute> enchantment_adds_to;
  SpeciesId dragon{};  // Of scales and scale mail.
  Treasure treasure{};
  Lottery material_mix;  // Of Material; empty if a new one always has the base material.
  std::string_view name;
  std::string_view appearance;
  std::string_view shuffle_group;
  WeaponStats weapon;

  bool IsWeapon() const { return Is(ObjectClass::kWeapon) || Is(Tag::kWeaponTool); }
  // Weapons, armour, weapon-tools, balls and chains.
  bool IsGear() const {
    return IsWeapon() || Is(ObjectClass::kArmor) || Is(ObjectClass::kBall) ||
           Is(ObjectClass::kChain);
  }
};

}  // namespace polyrules
