#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/state/actions.h"
// What the rules report as they go. The schema's events.proto describes each.

namespace polyrules {

enum class Cause : uint8_t {
  kPolymorph,
  kReverting,
  kRestoreAbility,
  kRequest,
  kForm,
  kNewSelf,
  kSystemShock,
  kMonster,
  kExplosion,
  kDamage,
  kRetouching,
  kHealing,
  kTime,
  kTimeout,
  kHitPointLoss,
  kYoupoly,
  kPrayer,
  kEating,
  kGenocide,
  kStoning,
  kSliming,
  kSickness,
  kStarvation,
  kChoking,
  kDeathRay,
  kStrangulation,
  kLifeSaving,
  kAmuletVersusStone,
  kTrollRevival,
  kReprieve,
  kPenalty,
  kExhaustion,
  kHunger,
  kAmuletOfChange,
  kAmuletOfUnchanging,
  kLycanthropy,
  kCure,
  kUnicornHorn,
  kEggLaying,
  kUndeadForm,
  kShapeshifting,
  kProtection,
  kVampireRising,
  kStoneToFlesh,
  kFlask,
  kKilling,
  kMurder,
  kAngering,
  kTrap,
  kDeath,
  kArtifactBlast,
  kEquipment,
  kPoison,
  kAcid,
  kRottenFood,
  kCannibalism,
  kRestfulSleep,
  kNausea,
  kExercise,
  kCounterattack,
  kDressing,
  kAmuletOfYendor,
  kMelee,
  kDraining,
  kDigestion,
  kHolding,
  kDismounting,
  kFall,
  kTouchOfDeath
};

enum class Reason : uint8_t {
  kNoSuchItem,
  kNoSuchMonster,
  kGold,
  kCovered,
  kNothingToRestore,
  kUnchanging,
  kMagicResistance,
  kMagicCancellation,
  kResisted,
  kImmune,
  kIronBoots,
  kLevitating,
  kNoEffect,
  kDeclined,
  kGenocided,
  kUndeadSlayer,
  kMonsterNearby,
  kNotEnoughEnergy,
  kLevelTooLow,
  kWrongForm,
  kSlotTaken,
  kCursed,
  kNotGenocidable,
  kTooHungry,
  kNotEdible,
  kNotChained,
  kNoGod,
  kNoLycanthropy,
  kSameForm,
  kNoAcceptableForm,
  kAvoidedTrap,
  kWouldNotUse,
  kMonsterGone,
  kNoStatue,
  kCannotHold,
  kHandBlocked,
  kGodIsAngry,
  kOverloaded,
  kStrangling,
  kSquareTaken,
  kNoTrap,
  kTooWeak,
  kOwnSteed,
  kWorn
};

enum class Conduct : uint8_t { kPolypileless, kPolyselfless };

enum class Degradation : uint8_t { kRecharged, kWentBlank, kCrumbledToRocks };

// One of the hero's two bodies.
enum class BodyKind : uint8_t { kNatural, kForm };

enum class Stat : uint8_t {
  kHp,
  kMaxHp,
  kStr,
  kDex,
  kCon,
  kInt,
  kWis,
  kCha,
  kPeakStr,
  kPeakDex,
  kPeakCon,
  kPeakInt,
  kPeakWis,
  kPeakCha,
  kFormTurns,
  kLevel,
  kEnergy,
  kMaxEnergy,
  kNutrition,
  kLuck,
  kAlignmentRecord,
  kHpFromLevels,
  kEnergyFromLevels,
  kHpBeforeDamage,
  kSins,
  kProtection,
  kAccuracyBonus,
  kDamageBonus,
  kTreasuryTurns,
  kStrExercise,
  kDexExercise,
  kConExercise,
  kWisExercise,
  kNextExerciseCheck,
  kPeakLevel
};

enum class Verdict : uint8_t { kAccepted, kRefused, kNamesNothing, kGaveUp, kAttemptFailed };

enum class Encumbrance : uint8_t {
  kUnencumbered,
  kBurdened,
  kStressed,
  kStrained,
  kOvertaxed,
  kOverloaded
};
inline constexpr auto kEncumbranceNames = std::to_array<std::string_view>(
    {"unencumbered", "burdened", "stressed", "strained", "overtaxed", "overloaded"});

enum class Circumstance : uint8_t { kHiding, kHasEaten, kHealingIsOwed, kTwoweapon };
enum class Blow : uint8_t { kMade, kSkipped, kStonesHero, kStonesTarget, kMissed };
enum class PromptWording : uint8_t { kBecome, kAttempt };
inline constexpr auto kPromptWordingNames = std::to_array<std::string_view>({"become", "attempt"});

// The monster that an event concerns, or nothing for the hero.
using Owner = std::optional<MonsterIndex>;

struct ItemRef {
  ItemId id{};
  ObjectId type{};
  int32_t quantity = 0;
};

inline ItemRef RefTo(const Item& item) { return {item.id, item.type, item.quantity}; }

struct Refused {
  Reason reason;
  Owner monster;
};
struct BeamFired {
  Source source;
  Direction direction;
  int range;
};
struct PileHit {
  int distance;
};
struct ItemResisted {
  ItemRef item;
  bool immune;
};
struct ItemShuddered {
  ItemRef item;
  int32_t units_lost;
};
struct GolemSeeded {
  ItemRef item;
  Material material;
};
struct ItemTransformed {
  ItemRef item;
  Item result;
  Cause cause;
};
struct ItemFused {
  ItemRef item;
};
struct ItemDegraded {
  ItemRef item;
  Degradation degradation;
};
struct GolemRose {
  int distance;
  MonsterIndex monster;
  Monster body;
};
struct ItemConsumed {
  ItemRef item;
};
struct ItemSpilled {
  ItemRef item;
  int distance;
  bool vanished;
};
struct BouldersRose {
  int distance;
};
struct PotionUsedUp {
  Potion potion;
};
struct ItemAltered {
  Item result;
  Cause cause;
};
struct ItemMoved {
  ItemRef item;
  Fate fate;
  Cause cause;
  Owner monster;
  Hand hand{};  // Of a ring that goes on.
};
struct ItemCreated {
  Item item;
  Cause cause;
  Owner monster;
};
struct ConductBroken {
  Conduct conduct;
};
struct SourceActed {
  Source source;
  Owner monster;
};
struct TrapUsedUp {};
struct SystemShock {
  Owner monster;
};
struct PromptAnswered {
  int attempt;
  Verdict verdict;
  SpeciesId species;
  PromptWording wording;
};
struct FormTaken {
  Form form;
  Cause cause;
};
struct FormEnded {
  SpeciesId species;
  Cause cause;
};
struct NewSelf {};
struct StatChanged {
  Stat stat;
  BodyKind body;
  int amount;
  int value;
  Cause cause;
};
struct GenderChanged {
  BodyKind body;
  Gender gender;
  Cause cause;
};
struct AfflictionChanged {
  Affliction affliction;
  int turns_left;
  Cause cause;
};
struct IntrinsicChanged {
  Power intrinsic;
  bool gained;
  Cause cause;
};
struct LycanthropyChanged {
  SpeciesId species;
};
struct DueChangeSet {
  DueChange change;
};
struct Exercised {
  Attribute attribute;
  bool abused;
};
struct BondsSlipped {
  bool ball_and_chain;
  Restraint restraint;
};
struct LoadChanged {
  int capacity;
  int64_t weight;
  Encumbrance encumbrance;
};
struct HeroDied {
  Cause cause;
};
struct LifeSaved {
  Cause death;
  Cause saviour;
};
struct SpeciesEaten {
  SpeciesId species;
};
struct SpeciesGenocided {
  SpeciesId species;
};
struct AttackMade {
  std::string_view kind;
  Blow blow;
};
struct TurnsPassed {
  int turns;
};
struct MonsterTransformed {
  MonsterIndex monster;
  SpeciesId previous_species;
  Monster body;
  Cause cause;
};
struct MonsterHitPointsChanged {
  MonsterIndex monster;
  int amount;
  int hp;
  Cause cause;
};
struct MonsterDied {
  MonsterIndex monster;
  SpeciesId species;
  Cause cause;
  Condition remains;
  bool by_hero;
};
struct MonsterRevived {
  MonsterIndex monster;
  Monster body;
  Cause cause;
};
struct MonsterAltered {
  MonsterIndex monster;
  Monster body;
  Cause cause;
};

struct ArtifactBlasted {
  ItemRef item;
  ArtifactId artifact;
};
struct AlignmentChanged {
  Alignment alignment;
};
struct ArmorBonusChanged {
  SpeciesId body;
  int bonus;
};
struct CircumstanceChanged {
  Circumstance circumstance;
  bool holds;
};

struct Event {
  using Kind = std::variant<
      Refused, BeamFired, PileHit, ItemResisted, ItemShuddered, GolemSeeded, ItemTransformed,
      ItemFused, ItemDegraded, GolemRose, ItemConsumed, ItemSpilled, BouldersRose, PotionUsedUp,
      ItemAltered, ItemMoved, ItemCreated, ConductBroken, SourceActed, SystemShock, PromptAnswered,
      FormTaken, FormEnded, NewSelf, StatChanged, GenderChanged, AfflictionChanged,
      IntrinsicChanged, LycanthropyChanged, DueChangeSet, Exercised, BondsSlipped, LoadChanged,
      HeroDied, LifeSaved, SpeciesEaten, SpeciesGenocided, AttackMade, TurnsPassed,
      MonsterTransformed, MonsterHitPointsChanged, MonsterDied, MonsterRevived, MonsterAltered,
      TrapUsedUp, ArtifactBlasted, AlignmentChanged, ArmorBonusChanged, CircumstanceChanged>;

  uint32_t action = 0;
  int64_t turn = 0;
  Kind kind;
};

// Collects events, up to a limit.
struct EventLog {
  std::vector<Event> events;
  size_t limit = SIZE_MAX;
  bool overflowed = false;  // Playing stops soon after.
};

}  // namespace polyrules
