#include "core/rules/melee/aim.h"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>

#include "core/rules/body.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/stats.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/generation.h"

namespace polyrules {
namespace {

// How many of the thresholds a value reaches.
int StepsReached(int value, std::initializer_list<int> thresholds) {
  return static_cast<int>(
      std::ranges::count_if(thresholds, [&](int step) { return value >= step; }));
}

int AimFromAttributes(const World& world) {
  const MeleeRules& rules = world.ruleset->hero.melee;
  const int strength = Effective(world, Attribute::kStr);
  const int dexterity = Effective(world, Attribute::kDex);
  if (rules.attributes_count_steeply) {
    return StepsReached(strength, {6, 8, 17, 118, 120, 122, 124}) - 2 +
           StepsReached(dexterity, {5, 7, 15, 18, 21, 24, 25}) - 2;
  }
  return StepsReached(strength, {6, 8, 17, rules.strength_for_better_aim, 118}) - 2 +
         StepsReached(dexterity, {4, 6, 8}) - 3 + std::max(0, dexterity - 14);
}

int AimOfMonk(const World& world) {
  const Hero& hero = world.hero;
  const auto has = [&](Slot slot) { return hero.Worn(slot) != nullptr; };
  const int unhindered = hero.level / 3 + 2;
  if (!world.ruleset->hero.melee.martial_arts_need_freedom) {
    if (has(Slot::kSuit)) return -20;
    return has(Slot::kWeapon) || has(Slot::kShield) ? 0 : unhindered;
  }
  if (has(Slot::kWeapon) || (hero.twoweapon && has(Slot::kOffhand))) return 0;
  return IsLightlyClad(world) ? unhindered : hero.level / 9 + 1;
}

int AimOfBody(const World& world) {
  const Hero& hero = world.hero;
  if (hero.form)
    return (*world.ruleset)[hero.form->species].level + LevelForDepth(world, hero.form->species) -
           3;
  return hero.level + (hero.level < 3 ? 1 : 0) + AimFromAttributes(world) +
         (hero.Is(Nature::kMonk) ? AimOfMonk(world) : 0);
}

int AimFromLuck(const World& world) {
  const int luck = Luck(world);
  if (!world.ruleset->hero.melee.luck_counts_by_thirds) return luck;
  return (std::abs(luck) + 2) / 3 * (luck < 0 ? -1 : 1);
}

int AimOfWeapon(const Item& weapon, bool is_other_hand, const Species& target, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const ObjectType& type = ruleset[weapon.type];
  if (!type.IsWeapon()) return 0;
  int aim = weapon.enchantment + type.weapon.to_hit;
  if (weapon.IsBlessed() && FearsBlessings(target)) aim += 2;
  if (type.weapon.is_spear &&
      std::string_view("XDJNH").find(target.symbol) != std::string_view::npos)
    aim += 2;
  if (!world.hero.twoweapon) return aim;
  const bool leads =
      ruleset.hero.melee.second_weapon == SecondWeapon::kHasItsOwnAttacks && !is_other_hand;
  return aim - (leads ? 5 : 7);
}

int AimOfLimb(const Contact& contact, const World& world) {
  if (!world.ruleset->hero.melee.skill_aids_bare_limbs) return 0;
  const bool martial = world.hero.Is(Nature::kMartialArtist);
  if (contact.is_blow || contact.attack.method == AttackMethod::kClaw) return martial ? 3 : 1;
  return martial && contact.attack.method == AttackMethod::kKick ? 3 : 0;
}

}  // namespace

bool FearsBlessings(const Species& species) {
  return species.Is(Trait::kUndead) || species.Is(Trait::kDemon);
}

int SharedAim(MonsterIndex target, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  int64_t aim = int64_t{1} + AimFromLuck(world) + ArmorClassOf(target, world) + AimOfBody(world) +
                RingBonus(hero, ruleset.known_objects.ring_of_increase_accuracy) +
                hero.accuracy_bonus;
  const bool is_elf =
      hero.form ? ruleset[hero.form->species].Is(Trait::kElf) : hero.Is(Nature::kElf);
  if (is_elf && ruleset[world.monsters[target].species].Is(Trait::kOrc)) ++aim;
  aim -= std::max(0, 2 * static_cast<int>(EncumbranceOf(world)) - 1);
  if (hero.restraint != Restraint::kNone) aim -= 3;
  return Bounded(aim);
}

bool Hits(const Contact& contact, Round& round, Play& play) {
  constexpr int kSides = 20;
  const World& world = play.world;
  const Species& target = play.ruleset[world.monsters[round.target].species];
  int aim = round.aim + (contact.weapon
                             ? AimOfWeapon(*contact.weapon, contact.is_other_hand, target, world)
                             : AimOfLimb(contact, world));
  if (play.ruleset.hero.melee.helplessness_aids_aim) {
    aim += (round.is_target_paralysed ? 4 : 0) + (round.is_target_stunned ? 2 : 0);
    if (round.is_target_paralysed && play.dice.Happens(OneIn(10)))
      round.is_target_paralysed = false;
  }
  const bool engulfs = contact.attack.method == AttackMethod::kEngulf;
  return play.dice.Happens(Chance(aim - 1, kSides + (engulfs ? round.next - 1 : 0)));
}

}  // namespace polyrules
