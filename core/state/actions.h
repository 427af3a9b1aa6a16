#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "core/catalog/enums.h"
#include "core/state/item.h"
#include "core/state/monster.h"
#include "core/state/unknowns.h"
#include "core/state/world.h"
// What can be done to a world. The schema's actions.proto describes each.

namespace polyrules {

enum class Source : uint8_t {
  kWand,
  kSpell,
  kPotion,
  kTrap,
  kSink,
  kCorpse,
  kGeneticEngineer,
  kThrownPotion,
  kSinkQuaff,
  kPolymorphitis,
  kLycanthropy,
  kAtWill,
  kAttack,
  kDigestion,
  kTrapInPath
};
enum class Direction : uint8_t { kLine, kDown, kUp };
enum class Potion : uint8_t { kPolymorph, kRestoreAbility };
enum class Harm : uint8_t { kMonster, kExplosion, kOther };
enum class Doom : uint8_t {
  kStoning,
  kDeathRay,
  kSickness,
  kStarvation,
  kChoking,
  kTouchOfDeath,
  kBeheading,
  kBisection
};

// What the player typed at "what kind of monster?", as the game understands it.
struct Answer {
  enum class Kind : uint8_t { kNothing, kRandom, kCancel, kSpecies, kClass };
  Kind kind{};
  SpeciesId species{};
  char symbol = 0;  // Of a class.
};

// How the player responds to whatever an action asks.
struct Replies {
  std::vector<Answer>
      answers;  // One for each prompt of the action; the last repeats. None is the same as "*".
  bool decline = false;
};

struct ZapPiles {
  Source source{};
  Direction direction{};
};
struct Dip {
  ItemId item{};
  Potion potion{};
};
struct PolymorphSelf {
  Source source{};
  Buc buc{};
  Replies replies;
};
struct Youpoly {
  Replies replies;
  bool decline_dragon = false;
};
struct PolymorphMonster {
  Source source{};
  MonsterIndex monster = 0;
  bool self_use = false;
  bool known_to_hero = false;
  bool leashed = false;
};
struct Wait {
  int turns = 1;
  Replies replies;
  bool exercise = false;
};
struct HurtHero {
  int amount = 0;
  Harm cause{};
};
struct KillHero {
  Doom cause{};
};
struct HurtMonster {
  int amount = 0;
  MonsterIndex monster = 0;
};
struct StoneMonster {
  MonsterIndex monster = 0;
};
struct StoneToFlesh {
  MonsterIndex monster = 0;
};
struct Wear {
  ItemId item{};
  Hand hand{};  // For a ring. By default the right one, if it is free.
};
struct Remove {
  Slot slot = Slot::kAmulet;
  ItemId item{};  // If set, instead of the slot.
};
struct Genocide {
  SpeciesId species{};
};
struct Pray {
  bool in_gehennom = false;
};
struct Eat {
  ItemId item{};
  SpeciesId corpse{};  // If set, instead of the item.
  Replies replies;
};
struct LayEgg {
  bool under_water = false;
};
struct ShedBall {};
struct UseHorn {
  ItemId item{};  // If set, a carried horn instead of the form's own.
};
struct Attack {
  SpeciesId target{};
};
struct CureLycanthropy {
  Replies replies;
};
struct Strike {
  MonsterIndex monster = 0;
};
struct BreakWand {
  ItemId item{};
  Replies replies;
};
struct Drop {
  ItemId item{};
  bool excess = false;  // If set, instead of the item.
};

// An item or monster that an action names need not exist: the action is then refused by an event.
using Action =
    std::variant<ZapPiles, Dip, PolymorphSelf, Youpoly, PolymorphMonster, Wait, HurtHero, KillHero,
                 HurtMonster, StoneMonster, StoneToFlesh, Wear, Remove, Genocide, Pray, Eat, LayEgg,
                 ShedBall, UseHorn, Attack, CureLycanthropy, Strike, BreakWand, Drop>;

template <typename... Kinds>
bool IsAny(const Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

struct Scenario {
  World start;
  std::vector<Action> actions;
  Unknowns unknowns;
};

}  // namespace polyrules
