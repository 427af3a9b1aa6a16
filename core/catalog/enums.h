#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace polyrules {

template <typename Enum>
constexpr size_t Index(Enum value) {
  return static_cast<size_t>(value);
}

// A set of the values of an enum that has at most `kSize`.
template <typename Enum, size_t kSize = 64>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> values) {
    for (const Enum value : values) Add(value);
  }

  constexpr bool Has(Enum value) const { return (words_[Word(value)] & Bit(value)) != 0; }
  constexpr void Add(Enum value) { words_[Word(value)] |= Bit(value); }
  constexpr void Remove(Enum value) { words_[Word(value)] &= ~Bit(value); }
  constexpr EnumSet& operator|=(const EnumSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }
  constexpr bool HasAny(const EnumSet& other) const {
    for (size_t i = 0; i < words_.size(); ++i) {
      if ((words_[i] & other.words_[i]) != 0) return true;
    }
    return false;
  }
  constexpr bool empty() const { return !HasAny(*this); }
  bool operator==(const EnumSet&) const = default;

 private:
  using Bits = std::conditional_t<kSize <= 32, uint32_t, uint64_t>;

  static constexpr size_t Word(Enum value) { return kSize <= 64 ? 0 : Index(value) / 64; }
  static constexpr Bits Bit(Enum value) { return Bits{1} << (Index(value) % 64); }

  std::array<Bits, (kSize + 63) / 64> words_{};
};

// Rows of a game's tables, from 1. Row 0 is blank, so looking up kNone is safe.
enum class ObjectId : uint16_t { kNone };
enum class ArtifactId : uint16_t { kNone };
enum class SpeciesId : uint16_t { kNone };

inline constexpr size_t kMostObjects = 1024;
inline constexpr size_t kMostSpecies = 1024;
using SpeciesSet = EnumSet<SpeciesId, kMostSpecies>;

// Something that a body has or lacks. The first kIntrinsicCount can be a hero's own.
enum class Power : uint8_t {
  kControl,
  kPolymorphitis,
  kRegeneration,
  kPoisonResistance,
  kTelepathy,
  kUnchanging,
  kMagicResistance,
  kStoningResistance,
  kSicknessResistance,
  kFireResistance,
  kColdResistance,
  kSleepResistance,
  kDisintegrationResistance,
  kShockResistance,
  kAcidResistance,
  kLevitation,
  kFlying,
  kSustainAbility,
  kProtectionFromShapeChangers,
  kAggravateMonster,
  kMagicalBreathing,
  kEnergyRegeneration,
  kHalfPhysicalDamage,
  kProtection,
  kSlowDigestion,
  kRestfulSleep,
  kSlipperyFingers,
  kTeleportitis,
  kTeleportControl,
  kSearching,
  kStealth,
  kWarning,
  kConflict,
  kHunger,
  kInvisibility,
  kSeeInvisible,
  kSpeed,
  // Only a form or an item gives these.
  kStunned,
  kXRayVision,
  kConstitution25,
  kLuck,
  kArmorBonus,
  kPolymorphsContents,
  kGreatSpeed,  // Of speed boots.
  // Something worn may adjust an attribute. Without it, reading one needn't look at the pack.
  kAdjustedAttributes,
};
inline constexpr size_t kIntrinsicCount = Index(Power::kSpeed) + 1;
inline constexpr auto kIntrinsicNames =
    std::to_array<std::string_view>({"polymorph control",
                                     "polymorphitis",
                                     "regeneration",
                                     "poison resistance",
                                     "telepathy",
                                     "unchanging",
                                     "magic resistance",
                                     "stoning resistance",
                                     "sickness resistance",
                                     "fire resistance",
                                     "cold resistance",
                                     "sleep resistance",
                                     "disintegration resistance",
                                     "shock resistance",
                                     "acid resistance",
                                     "levitation",
                                     "flying",
                                     "sustain ability",
                                     "protection from shape changers",
                                     "aggravate monster",
                                     "magical breathing",
                                     "energy regeneration",
                                     "half physical damage",
                                     "protection",
                                     "slow digestion",
                                     "restful sleep",
                                     "slippery fingers",
                                     "teleportitis",
                                     "teleport control",
                                     "searching",
                                     "stealth",
                                     "warning",
                                     "conflict",
                                     "hunger",
                                     "invisibility",
                                     "see invisible",
                                     "speed"});
static_assert(kIntrinsicNames.size() == kIntrinsicCount);
using Powers = EnumSet<Power>;

enum class Alignment : uint8_t { kNeutral, kLawful, kChaotic };
inline constexpr auto kAlignmentNames =
    std::to_array<std::string_view>({"neutral", "lawful", "chaotic"});

// The side that a species' alignment is on.
constexpr Alignment SideOf(int alignment) {
  if (alignment == 0) return Alignment::kNeutral;
  return alignment > 0 ? Alignment::kLawful : Alignment::kChaotic;
}

enum class Attribute : uint8_t { kStr, kDex, kCon, kInt, kWis, kCha };
inline constexpr auto kAttributeNames =
    std::to_array<std::string_view>({"str", "dex", "con", "int", "wis", "cha"});

// Strength is one scale: 3 to 18, then 18/01 to 18/**, then 19 to 25.
inline constexpr int kStrength18Full = 118;
inline constexpr int kStrength25 = 125;

struct Attributes {
  std::array<int, kAttributeNames.size()> values{};

  int& operator[](Attribute attribute) { return values[Index(attribute)]; }
  int operator[](Attribute attribute) const { return values[Index(attribute)]; }
  bool operator==(const Attributes&) const = default;
};

// Both ends are included.
struct Range {
  int low = 0;
  int high = 0;
};

}  // namespace polyrules
