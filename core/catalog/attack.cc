#include "core/catalog/attack.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/catalog/tsv.h"

namespace polyrules {
namespace {

constexpr std::pair<std::string_view, AttackMethod> kAttackMethods[] = {
    {"weapon", AttackMethod::kWeapon},   {"claw", AttackMethod::kClaw},
    {"touch", AttackMethod::kTouch},     {"kick", AttackMethod::kKick},
    {"butt", AttackMethod::kButt},       {"bite", AttackMethod::kBite},
    {"sting", AttackMethod::kBite},      {"tentacle", AttackMethod::kBite},
    {"scratch", AttackMethod::kBite},    {"lash", AttackMethod::kBite},
    {"trample", AttackMethod::kBite},    {"no-contact", AttackMethod::kBite},
    {"hug", AttackMethod::kHug},         {"engulf", AttackMethod::kEngulf},
    {"explode", AttackMethod::kExplode}, {"gaze", AttackMethod::kGaze},
    {"cast", AttackMethod::kCast}};

constexpr std::pair<std::string_view, DamageType> kDamageTypes[] = {
    {"physical", DamageType::kPhysical},
    {"wound-legs", DamageType::kWounding},
    {"lycanthropy", DamageType::kWounding},
    {"healing", DamageType::kWounding},
    {"stun", DamageType::kStun},
    {"fire", DamageType::kFire},
    {"cold", DamageType::kCold},
    {"shock", DamageType::kShock},
    {"acid", DamageType::kAcid},
    {"poison", DamageType::kPoison},
    {"poison-dexterity", DamageType::kPoison},
    {"poison-constitution", DamageType::kPoison},
    {"eat-brain", DamageType::kEatBrain},
    {"drain-life", DamageType::kDrainLife},
    {"drain-energy", DamageType::kDrainEnergy},
    {"stoning", DamageType::kStoning},
    {"paralysis", DamageType::kParalysis},
    {"tickle", DamageType::kParalysis},
    {"sleep", DamageType::kSleep},
    {"sticky", DamageType::kSticky},
    {"wrap", DamageType::kWrap},
    {"digestion", DamageType::kDigestion},
    {"blinding", DamageType::kBlinding},
    {"arcane-spell", DamageType::kArcaneSpell},
    {"slow", DamageType::kPlain},
    {"confusion", DamageType::kPlain},
    {"disenchant", DamageType::kPlain},
    {"sliming", DamageType::kLeftOut},
    {"teleport", DamageType::kLeftOut},
    {"polymorph", DamageType::kLeftOut},
    {"death", DamageType::kLeftOut}};

// The enum's first value for any other word.
template <typename Enum, size_t kSize>
Enum MeaningOf(std::string_view word, const std::pair<std::string_view, Enum> (&words)[kSize]) {
  const auto* const found =
      std::ranges::find(words, word, &std::pair<std::string_view, Enum>::first);
  return found == std::end(words) ? Enum{} : found->second;
}

}  // namespace

NaturalAttack ReadAttack(std::string_view text) {
  const std::vector<std::string_view> parts = Split(text, ':');
  const std::vector<std::string_view> roll = Split(parts.at(2), 'd');
  return {parts[0],
          parts[1],
          std::stoi(std::string(roll.at(0))),
          std::stoi(std::string(roll.at(1))),
          MeaningOf(parts[0], kAttackMethods),
          MeaningOf(parts[1], kDamageTypes)};
}

std::string PrintAttack(const NaturalAttack& attack) {
  return absl::StrFormat("%s:%s:%dd%d", attack.kind, attack.damage, attack.dice, attack.sides);
}

Command ReadCommand(std::string_view text) {
  const std::vector<std::string_view> parts = Split(text, ':');
  Command command{parts.at(0), parts.at(1) == "-" ? "" : parts[1]};
  if (parts.at(2) != "varies") command.energy = std::stoi(std::string(parts[2]));
  return command;
}

}  // namespace polyrules
