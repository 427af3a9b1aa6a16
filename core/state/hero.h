#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/catalog/enums.h"
#include "core/catalog/origin.h"
#include "core/state/item.h"

namespace polyrules {

enum class Gender : uint8_t { kMale, kFemale, kNeuter };
inline constexpr auto kGenderNames = std::to_array<std::string_view>({"male", "female", "neuter"});

constexpr Gender Opposite(Gender gender) {
  return gender == Gender::kMale ? Gender::kFemale : Gender::kMale;
}

// The sex that a species imposes, or else `otherwise`.
inline Gender FixedGender(const Species& species, Gender otherwise) {
  if (species.Is(Trait::kMale)) return Gender::kMale;
  return species.Is(Trait::kFemale) ? Gender::kFemale : otherwise;
}

inline bool HasEitherGender(const Species& species) {
  return !species.Is(Trait::kMale) && !species.Is(Trait::kFemale) && !species.Is(Trait::kNeuter);
}

enum class Affliction : uint8_t {
  kStoning,
  kSliming,
  kIllness,
  kFoodPoisoning,
  kStunned,
  kUnconscious,
  kBlind,
  kParalysed,
  kStrangling,
  kConfused,
  kHallucinating,
  kNauseous,
  kDrowsy,  // Until restful sleep next strikes.
  // Each of the rest gives a power while it lasts.
  kSlipperyFingers,
  kLevitating,
  kResistingAcid,
  kResistingStoning,
  kInvisible,
  kSeeingInvisible
};
inline constexpr size_t kAfflictionCount = Index(Affliction::kSeeingInvisible) + 1;
inline constexpr std::pair<Affliction, Power> kPassingPowers[] = {
    {Affliction::kSlipperyFingers, Power::kSlipperyFingers},
    {Affliction::kLevitating, Power::kLevitation},
    {Affliction::kResistingAcid, Power::kAcidResistance},
    {Affliction::kResistingStoning, Power::kStoningResistance},
    {Affliction::kInvisible, Power::kInvisibility},
    {Affliction::kSeeingInvisible, Power::kSeeInvisible}};

// The attributes that have a counter of exercise.
inline constexpr std::array kExercised = {Attribute::kStr, Attribute::kDex, Attribute::kCon,
                                          Attribute::kWis};
inline constexpr int kMostExercise = 50;
inline constexpr int kFirstExerciseCheck = 600;

enum class DueChange : uint8_t { kNone, kPolymorph, kWereChange };
enum class Restraint : uint8_t { kNone, kWeb, kBearTrap };

inline constexpr int kMostLuck = 13;
inline constexpr int kMostTimesEaten = 255;
inline constexpr int kDeepestLevel = 100;
// Every other number of the hero's or a monster's is held within this, either way from zero.
inline constexpr int kLargestStat = 1'000'000'000;

struct Body {
  int hp = 0;
  int max_hp = 0;
  Gender gender{};  // Never neuter.
  Attributes attributes;
  Attributes peaks;

  bool operator==(const Body&) const = default;
};

struct Form : Body {
  SpeciesId species{};
  SpeciesId vampire_species{};  // Of a shifted vampire.
  int turns_left = 0;

  bool operator==(const Form&) const = default;
};

struct Hero {
  const Role* role = nullptr;
  const Race* race = nullptr;
  Alignment alignment{};  // The hero's own. See PresentAlignment.
  // Where a helm of opposite alignment has turned a neutral hero; neutral until that is drawn.
  Alignment helm_alignment{};
  int level = 0;
  int peak_level = 0;  // Up to which lost levels can be restored.
  int luck = 0;
  int nutrition = 0;
  int energy = 0;
  int max_energy = 0;
  int hp_from_levels = 0;
  int energy_from_levels = 0;
  int hp_before_damage = 0;
  int alignment_record = 0;
  int sins = 0;
  // What a god or eaten rings have added for good.
  int protection = 0;
  int accuracy_bonus = 0;
  int damage_bonus = 0;
  int unlisted_weight = 0;  // Of what is carried, but not in `pack`.
  int treasury_turns = 0;   // Until the Treasury of Proteus next changes what it holds.
  std::array<int, kExercised.size()> exercise{};
  int next_exercise_check = kFirstExerciseCheck;
  Body natural;
  std::optional<Form> form;
  Powers intrinsics;
  // Derived from everything that gives powers. RefreshPowers keeps it true.
  Powers powers;
  std::array<int, kAfflictionCount> afflictions{};  // Turns left.
  SpeciesId beast{};  // The animal variant, for a hero with lycanthropy.
  DueChange due_change{};
  Restraint restraint{};
  bool dead = false;
  bool hiding = false;
  bool twoweapon = false;
  bool lycanthropy_from_bite = false;
  bool reprieve_used = false;
  bool literate = false;
  bool left_handed = false;
  bool has_eaten = false;
  bool had_amulet = false;                       // The Amulet of Yendor has been in the open pack.
  bool healing_is_owed = false;                  // The Amulet last rounded an odd amount down.
  std::vector<std::pair<SpeciesId, int>> eaten;  // With how many times, in order of species.
  // What artifacts have taken off the armour class of each body, in order of species. kNone is the
  // natural one.
  std::vector<std::pair<SpeciesId, int>> armor_bonuses;
  std::vector<Item> pack;  // Starts as worn, wielded, offhand, carried.

  Body& body() { return form ? *form : natural; }
  const Body& body() const { return form ? *form : natural; }
  SpeciesId form_species() const { return form ? form->species : SpeciesId::kNone; }

  bool Has(Power power) const { return powers.Has(power); }
  bool Has(Affliction affliction) const { return TurnsLeft(affliction) > 0; }
  bool Is(Nature nature) const { return role->Is(nature) || race->Is(nature); }
  bool IsLycanthropic() const { return beast != SpeciesId::kNone; }
  bool IsSick() const { return Has(Affliction::kIllness) || Has(Affliction::kFoodPoisoning); }
  int TurnsLeft(Affliction affliction) const { return afflictions[Index(affliction)]; }
  bool IsHelpless() const { return Has(Affliction::kUnconscious) || Has(Affliction::kParalysed); }
  int TimesEaten(SpeciesId species) const;
  int ArmorBonusOf(SpeciesId body) const;

  // Null if there is none. A merged item isn't worn.
  Item* Worn(Slot slot);
  const Item* Worn(Slot slot) const;
  const Item* RingOn(Hand hand) const;
  bool Wears(ObjectId type) const;
  Item* Find(ItemId id);

  bool operator==(const Hero&) const = default;
};

// What role and race give at the hero's level.
inline Powers PowersOfOrigin(const Hero& hero) {
  Powers powers = hero.role->powers_at_level[hero.level];
  powers |= hero.race->powers_at_level[hero.level];
  return powers;
}

// The sins with which the game starts such a hero, where it counts them.
int StartingSins(const Hero& hero);

}  // namespace polyrules
