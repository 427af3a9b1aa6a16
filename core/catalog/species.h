#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/attack.h"
#include "core/catalog/enums.h"

namespace polyrules {

// The traits that rules ask about.
enum class Trait : uint8_t {
  // In the table, under the names below.
  kUnique,
  kNeverRandom,
  kGehennomOnly,
  kGenocidable,
  kNoCorpse,
  kNoPolymorph,
  kPlaceholder,
  kOutsideRandomRange,
  kPlayerMonster,
  kQuestGuardian,
  kRider,
  kShapeshifter,
  kSummonableNasty,
  kMagicResistant,
  kMale,
  kFemale,
  kNeuter,
  kBreaksArmor,
  kSlipsArmor,
  kHumanoid,
  kNoHands,
  kNoLimbs,
  kNoHead,
  kCannotWield,
  kSlithery,
  kWhirly,
  kNoncorporeal,
  kAmorphous,
  kUnsolid,
  kStrong,
  kGolem,
  kAdultDragon,
  kFlaming,
  kLaysEggs,
  kAnimal,
  kUndead,
  kDemon,
  kWere,
  kVampire,
  kNonliving,
  kHuman,
  kElf,
  kDwarf,
  kGnome,
  kOrc,
  kGiant,
  kHobbit,
  kClockwork,
  kGhoul,
  kIllithid,
  kKobold,
  kNymph,
  kOgre,
  kTroll,
  kRegenerates,
  kThrowsBoulders,
  kPetrifies,
  kHatesSilver,
  kHatesIron,
  kHatesCopper,
  kFloats,
  kPhases,
  kBreathless,
  kMindless,
  kVegetarian,
  kMetallivore,
  kRevives,
  kBat,
  kUnicorn,
  kMindFlayer,
  kMinion,
  kHostile,
  kPeaceful,
  kDomestic,
  kAcidic,
  kPoisonous,
  kFlies,
  kNoEyes,
  kHidesUnder,
  kThickHide,
  kProperName,
  kVegan,
  kTelepathic,
  kTeleports,
  kTeleportControl,
  kQuestLeader,
  kQuestNemesis,
  kSticky,
  kAmphibious,
  kSwims,
  kTunnels,
  kNeedsPick,
  kInvisible,
  kSeesInvisible,
  // Worked out from other columns.
  kHumanVariant,
  kJuvenile,
  kResistsDraining,
  kGetsHungry,
  kCanBeRidden,
  kCanRide,
  kTwoArmed,
  // From a game's lore.
  kNeverChanges,  // Unless it is a shifter.
  kIgnoresBeams,
  kHoofed,             // Can't wear boots.
  kTooOddForWrapping,  // A mummy wrapping doesn't fit, though it is humanoid.
  kStrongestOrc,       // Not held to the orc race's strength.
  kCorpsePolymorphsHero,
  kRevivesAsItWas,  // In a game where most statues yield a new monster.
  kRevivesAsZombie,
  kCleric,
  kKillingIsNoMurder,
  kLaysNoEggs,  // As the hero's form, whatever its other traits.
  kMakesUnchanging,
  kOwnAfterEffect,  // Its corpse has one in place of a gift.
  kNeverRots,
  kSureTelepathy,  // From its corpse, where others' is a matter of chance.
  kCannotVomit,
  kStinks,
  kCallsNoDemons,
  kGripsWithSecondClaw,  // Where otherwise only a first claw uses the weapon.
};
using Traits = EnumSet<Trait, 128>;
static_assert(Index(Trait::kGripsWithSecondClaw) < 128);
inline constexpr auto kTraitNames = std::to_array<std::string_view>({"unique",
                                                                     "never-random",
                                                                     "gehennom-only",
                                                                     "genocidable",
                                                                     "no-corpse",
                                                                     "no-polymorph",
                                                                     "placeholder",
                                                                     "outside-random-range",
                                                                     "player-monster",
                                                                     "quest-guardian",
                                                                     "rider",
                                                                     "shapeshifter",
                                                                     "summonable-nasty",
                                                                     "magic-resistant",
                                                                     "male",
                                                                     "female",
                                                                     "neuter",
                                                                     "breaks-armor",
                                                                     "slips-armor",
                                                                     "humanoid",
                                                                     "no-hands",
                                                                     "no-limbs",
                                                                     "no-head",
                                                                     "cannot-wield",
                                                                     "slithery",
                                                                     "whirly",
                                                                     "noncorporeal",
                                                                     "amorphous",
                                                                     "unsolid",
                                                                     "strong",
                                                                     "golem",
                                                                     "adult-dragon",
                                                                     "flaming",
                                                                     "lays-eggs",
                                                                     "animal",
                                                                     "undead",
                                                                     "demon",
                                                                     "were",
                                                                     "vampire",
                                                                     "nonliving",
                                                                     "human",
                                                                     "elf",
                                                                     "dwarf",
                                                                     "gnome",
                                                                     "orc",
                                                                     "giant",
                                                                     "hobbit",
                                                                     "clockwork",
                                                                     "ghoul",
                                                                     "illithid",
                                                                     "kobold",
                                                                     "nymph",
                                                                     "ogre",
                                                                     "troll",
                                                                     "regenerates",
                                                                     "throws-boulders",
                                                                     "petrifies",
                                                                     "hates-silver",
                                                                     "hates-iron",
                                                                     "hates-copper",
                                                                     "floats",
                                                                     "phases",
                                                                     "breathless",
                                                                     "mindless",
                                                                     "vegetarian",
                                                                     "metallivore",
                                                                     "revives",
                                                                     "bat",
                                                                     "unicorn",
                                                                     "mind-flayer",
                                                                     "minion",
                                                                     "hostile",
                                                                     "peaceful",
                                                                     "domestic",
                                                                     "acidic",
                                                                     "poisonous",
                                                                     "flies",
                                                                     "no-eyes",
                                                                     "hides-under",
                                                                     "thick-hide",
                                                                     "proper-name",
                                                                     "vegan",
                                                                     "telepathic",
                                                                     "teleports",
                                                                     "teleport-control",
                                                                     "quest-leader",
                                                                     "quest-nemesis",
                                                                     "sticky",
                                                                     "amphibious",
                                                                     "swims",
                                                                     "tunnels",
                                                                     "needs-pick",
                                                                     "invisible",
                                                                     "sees-invisible"});
static_assert(kTraitNames.size() == Index(Trait::kHumanVariant));

enum class Size : uint8_t { kTiny, kSmall, kMedium, kLarge, kHuge, kGigantic };
inline constexpr auto kSizeNames =
    std::to_array<std::string_view>({"tiny", "small", "medium", "large", "huge", "gigantic"});

// The classes that rules single out, by symbol.
inline constexpr char kAngelClass = 'A';
inline constexpr char kCentaurClass = 'C';
inline constexpr char kDragonClass = 'D';
inline constexpr char kGhostClass = ' ';
inline constexpr char kLichClass = 'L';
inline constexpr char kMimicClass = 'm';
inline constexpr char kMummyClass = 'M';
inline constexpr char kNymphClass = 'n';
inline constexpr char kOrcClass = 'o';
inline constexpr char kSeaMonsterClass = ';';
inline constexpr char kVampireClass = 'V';

// The speed that gives one move a turn.
inline constexpr int kNormalSpeed = 12;

// Above this, a base level stands for fixed hit points.
inline constexpr int kHighestLevel = 49;
inline constexpr int kUnaligned = -128;

// As the games number the sizes.
constexpr int SizeNumber(Size size) { return size == Size::kGigantic ? 7 : static_cast<int>(size); }

// What a body can eat.
enum class Diet : uint8_t {
  kFood,
  kMeat,
  kOldCorpses,
  kBlood,
  kEucalyptus,
  kMetal,
  kIron,
  kGold,
  kOrganic,
  kFlammable,
  kStone
};
inline constexpr auto kDietNames = std::to_array<std::string_view>(
    {"food", "meat-corpses-and-eggs", "old-corpses", "blood", "eucalyptus", "metal", "iron", "gold",
     "organic", "flammable", "stone"});

struct Species {
  std::string_view name;
  Traits traits;
  Powers powers;
  Powers conveys;  // What its corpse can give.
  EnumSet<Diet> diet;
  char symbol = 0;
  Size size{};
  int level = 0;
  int difficulty = 0;
  int speed = 0;
  int armor_class = 0;
  int magic_resistance = 0;
  int alignment = 0;
  int frequency = 0;
  int weight = 0;
  int nutrition = 0;
  int horns = 0;
  int golem_hp = 0;
  int needs_plus = 0;    // The enchantment that it takes to hurt it.
  int hits_as_plus = 0;  // And that its own attacks count as.
  SpeciesId baby_form{};
  SpeciesId grown_form{};
  SpeciesId meat{};           // What a tin of it holds.
  SpeciesId other_variant{};  // Of a werecreature.
  SpeciesId beast{};          // The werecreature to whose family it belongs.
  SpeciesId commoner{};       // What nearly all of its eggs hatch, if not its own kind.
  ObjectId scales{};
  std::vector<NaturalAttack> attacks;
  std::vector<Command> commands;
  std::string_view male_name;
  std::string_view female_name;
  // As `name`, but "human werewolf" for that variant, so that it names this row alone.
  std::string unique_name;
  std::vector<std::string_view> resistance_names;
  std::vector<std::string_view> trait_names;  // All, not only those that rules ask about.

  bool Is(Trait trait) const { return traits.Has(trait); }
  bool Has(AttackMethod method) const {
    return std::ranges::count(attacks, method, &NaturalAttack::method) > 0;
  }
  bool IsHandless() const { return Is(Trait::kNoHands) || size == Size::kTiny; }
};

}  // namespace polyrules
