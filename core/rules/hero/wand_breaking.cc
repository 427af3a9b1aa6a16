#include "core/rules/hero/wand_breaking.h"

#include <optional>

#include "core/rules/hero/death.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/sources.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/item/beam.h"
#include "core/rules/monster/blame.h"
#include "core/rules/monster/death.h"
#include "core/rules/monster/resistance.h"
#include "core/rules/monster/sources.h"

namespace polyrules {
namespace {

bool HasFreeHand(const World& world) {
  const Item* const weapon = world.hero.Worn(Slot::kWeapon);
  const Item* const shield = world.hero.Worn(Slot::kShield);
  if (weapon == nullptr || !IsWelded(*world.ruleset, *weapon)) return true;
  return !(*world.ruleset)[weapon->type].Is(Tag::kTwoHanded) &&
         (shield == nullptr || !shield->IsCursed());
}

std::optional<Reason> WhyWandHolds(const Item& wand, const World& world) {
  constexpr int kLeastStrength = 10;
  const WandBreakingRules& rules = world.ruleset->hero.breaking;
  if (BodyIs(world, Trait::kNoHands)) return Reason::kWrongForm;
  if (rules.needs_free_hand && !HasFreeHand(world)) return Reason::kHandBlocked;
  if (Effective(world, Attribute::kStr) < kLeastStrength ||
      (rules.erodeproof_wands_hold && wand.erodeproof))
    return Reason::kTooWeak;
  return std::nullopt;
}

int ChargesReleased(const Item& wand, Play& play) {
  if (wand.charges != 0) return std::max<int>(wand.charges, 0);
  const bool has_last_charge =
      play.ruleset.hero.breaking.empty_wands_may_work && play.dice.Happens(OneIn(121));
  return has_last_charge ? play.dice.Roll(1, 3) : 0;
}

void BlastMonster(MonsterIndex index, int blast, Play& play) {
  if (!IsMagicResistant(index, play.world)) {
    const int halved = (blast + (play.ruleset.hero.breaking.resisted_blast_rounds_up ? 1 : 0)) / 2;
    const int damage = MakesResistanceRoll(index, kWandLevel, play) ? halved : blast;
    if (damage > 0) Hurt(index, damage, {Cause::kExplosion, true}, play);
  }
  if (!play.hero.dead) Anger(index, play);
}

void Blast(int charges, Play& play) {
  const Hero& hero = play.hero;
  const std::vector<Monster>& monsters = play.world.monsters;
  const int blast = play.dice.Roll(1, 4 * charges);
  for (MonsterIndex index = 0; index < monsters.size() && !hero.dead; ++index) {
    if (monsters[index].IsAlive() && monsters[index].distance <= 1)
      BlastMonster(index, blast, play);
  }
  const int damage = blast / hero.role->blast_divisor;
  if (!hero.dead && !hero.Has(Power::kMagicResistance) && damage > 0)
    LoseHitPoints(damage, Cause::kExplosion, play);
}

void PolymorphAllAround(Play& play) {
  World& world = play.world;
  for (MonsterIndex index = 0; index < world.monsters.size(); ++index) {
    const Monster& monster = world.monsters[index];
    if (monster.IsAlive() && monster.distance == 0 && !monster.ridden)
      Perform(PolymorphMonster{.source = Source::kWand, .monster = index}, play);
  }
  if (world.piles.size() > 1 && world.piles[1].distance == 1)
    HitSquare(world.piles[1], Source::kWand, play);
  const bool hero_is_first = play.ruleset.hero.breaking.hero_changes_before_pile;
  if (!hero_is_first) HitWholePile(world.underfoot(), play);
  if (!play.hero.dead) Perform(PolymorphSelf{Source::kWand}, play);
  if (hero_is_first && !play.hero.dead) HitWholePile(world.underfoot(), play);
}

}  // namespace

void Perform(const BreakWand& action, Play& play) {
  Hero& hero = play.hero;
  const Item* wand = hero.Find(action.item);
  if (wand == nullptr || wand->type != play.ruleset.known_objects.wand_of_polymorph)
    return play.Refuse(Reason::kNoSuchItem);
  if (EncumbranceOf(play.world) >= Encumbrance::kOvertaxed) return play.Refuse(Reason::kOverloaded);
  const bool can_hold = !play.ruleset.hero.breaking.wand_is_touched || Touch(*wand, play);
  if (hero.dead) return;
  wand = hero.Find(action.item);
  if (!can_hold || wand == nullptr) return play.Refuse(Reason::kCannotHold);
  if (const std::optional<Reason> why_not = WhyWandHolds(*wand, play.world))
    return play.Refuse(*why_not);

  const int charges = ChargesReleased(*wand, play);
  Move(*wand, Fate::kDestroyed, Cause::kRequest, play);
  if (charges == 0) return play.Refuse(Reason::kNoEffect);
  Blast(charges, play);
  if (!hero.dead) PolymorphAllAround(play);
}

}  // namespace polyrules
