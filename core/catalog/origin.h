#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "core/catalog/enums.h"
#include "core/catalog/species.h"

namespace polyrules {

inline constexpr int kHighestHeroLevel = 30;

// A fixed part and the sides of a die, where 0 is no die.
struct Gain {
  int fixed = 0;
  int die = 0;
};

enum class Stage : uint8_t { kStart, kLow, kHigh };

// What sets a role or race apart, from a game's lore.
enum class Nature : uint8_t {
  // It can't begin as neutral.
  kStartsLawful,
  kStartsChaotic,
  kWizard,  // Regains energy faster.
  kCaveman,
  kUndeadSlayer,
  kLunatic,  // Always has some lycanthropy.
  kDoppelganger,
  kLycanthrope,
  kTroll,        // Revives.
  kIncantifier,  // Lives on energy.
  kClockwork,
  kArcheologist,
  kConvict,
  kElf,
  kKnight,
  kMonk,
  kNecromancer,
  kPaladin,
  kTourist,
  kCannibal,  // Pays no Luck for eating its kin.
  kMartialArtist,
  kAmbidextrous,  // A race with which more roles can use two weapons.
};

// What a role and a race both give the hero.
struct Origin {
  std::string_view name;
  SpeciesId species{};
  std::array<Gain, 3> hp;  // By Stage.
  std::array<Gain, 3> energy;
  std::array<Powers, kHighestHeroLevel + 1> powers_at_level;
  EnumSet<Nature> natures;
  std::vector<std::pair<ObjectId, int>> own_armor;  // With what each adds.

  bool Is(Nature nature) const { return natures.Has(nature); }
};

enum class TwoWeapons : uint8_t { kAlways, kNever, kForSomeRaces };

struct Role : Origin {
  SpeciesId female_species{};
  SpeciesId dragon{};  // Which a mage can become at will.
  int starting_sins = 0;
  int price_factor = 1;   // Of what shops ask.
  int blast_divisor = 1;  // Of the damage from a wand that the hero breaks.
  TwoWeapons two_weapons{};
  int high_level = 0;
  int energy_quarters = 0;
  std::vector<std::string_view> titles;
};

struct Race : Origin {
  Trait kin{};
  Traits likes;
  Traits hates;
  Attributes least;
  Attributes most;
  int capacity_halves = 2;
};

}  // namespace polyrules
