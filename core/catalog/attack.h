#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A species' attacks, and the powers that it has at will.

namespace polyrules {

// How an attack is made, as far as melee tells them apart.
enum class AttackMethod : uint8_t {
  kOther,
  kWeapon,
  kClaw,
  kTouch,
  kKick,
  kButt,
  kBite,  // Or any other contact that nothing worn can cover.
  kHug,
  kEngulf,
  kExplode,
  kGaze,
  kCast
};

// What an attack does to a monster, likewise.
enum class DamageType : uint8_t {
  kHarmless,
  kPhysical,
  kWounding,  // As physical, but it also follows a blow.
  kStun,
  kFire,
  kCold,
  kShock,
  kAcid,
  kPoison,
  kEatBrain,
  kDrainLife,
  kDrainEnergy,
  kStoning,
  kParalysis,
  kSleep,
  kSticky,
  kWrap,
  kDigestion,
  kBlinding,
  kArcaneSpell,
  kPlain,    // Its dice, and nothing else that matters within a round.
  kLeftOut,  // Its dice stand in for an effect that the rules lack.
};

struct NaturalAttack {
  std::string_view kind;  // These two are the table's words.
  std::string_view damage;
  int dice = 0;  // 0 with some sides: as many as the level decides.
  int sides = 0;
  AttackMethod method{};
  DamageType type{};
};

// From the table's "kind:damage:dice".
NaturalAttack ReadAttack(std::string_view text);
std::string PrintAttack(const NaturalAttack& attack);

// What the monster-ability command does.
struct Command {
  std::string_view power;
  std::string_view damage;    // May be empty.
  std::optional<int> energy;  // Nothing where it varies.
};

// From the table's "power:damage:energy".
Command ReadCommand(std::string_view text);

}  // namespace polyrules
