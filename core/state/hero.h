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

enum class Alignment : uint8_t { kNeutral, kLawful, kChaotic };

enum class Affliction : uint8_t {
  kStoning,
  kSliming,
  kIllness,
  kFoodPoisoning,
  kStunned,
  kUnconscious,
  kBlind,
  kParalysed,
  kStrangling
};
inline constexpr size_t kAfflictionCount = Index(Affliction::kStrangling) + 1;

enum class DueChange : uint8_t { kNone, kPolymorph, kWereChange };
enum class Restraint : uint8_t { kNone, kWeb, kBearTrap };

inline constexpr int kHighestHeroLevel = 30;
inline constexpr int kMostLuck = 13;
inline constexpr int kMostTimesEaten = 255;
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
  Alignment alignment{};
  int level = 0;
  int luck = 0;
  int nutrition = 0;
  int energy = 0;
  int max_energy = 0;
  int hp_from_levels = 0;
  int energy_from_levels = 0;
  int hp_before_damage = 0;
  int alignment_record = 0;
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
  bool lycanthropy_from_bite = false;
  bool reprieve_used = false;
  bool literate = false;
  std::vector<std::pair<SpeciesId, int>> eaten;  // With how many times, in order of species.
  std::vector<Item> pack;                        // Starts as worn, wielded, carried.

  Body& body() { return form ? *form : natural; }
  const Body& body() const { return form ? *form : natural; }
  SpeciesId form_species() const { return form ? form->species : SpeciesId::kNone; }

  bool Has(Power power) const { return powers.Has(power); }
  bool Has(Affliction affliction) const { return TurnsLeft(affliction) > 0; }
  bool Is(Nature nature) const { return role->Is(nature) || race->Is(nature); }
  bool IsLycanthropic() const { return beast != SpeciesId::kNone; }
  bool IsSick() const { return Has(Affliction::kIllness) || Has(Affliction::kFoodPoisoning); }
  int TurnsLeft(Affliction affliction) const { return afflictions[Index(affliction)]; }
  int TimesEaten(SpeciesId species) const;

  // Null if there is none. A merged item isn't worn.
  Item* Worn(Slot slot);
  const Item* Worn(Slot slot) const;
  bool Wears(ObjectId type) const;
  Item* Find(ItemId id);

  bool operator==(const Hero&) const = default;
};

}  // namespace polyrules
