#include "core/rules/hero/jewellery.h"

#include "core/rules/body.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/monster/shifting.h"

namespace polyrules {
namespace {

constexpr Cause kMealCause = Cause::kEating;

void Absorb(Power power, Play& play) {
  const bool passes = play.ruleset.hero.meals.invisibility_passes;
  if (power == Power::kLevitation) {
    if (!play.hero.Has(power))
      Prolong(Affliction::kLevitating, play.dice.Roll(10, 20), kMealCause, play);
  } else if (passes && (power == Power::kInvisibility || power == Power::kSeeInvisible)) {
    Prolong(power == Power::kInvisibility ? Affliction::kInvisible : Affliction::kSeeingInvisible,
            play.dice.Between(601, 800), kMealCause, play);
  } else {
    SetIntrinsic(power, true, kMealCause, play);
    if (power == Power::kProtectionFromShapeChangers) SuppressShifters(play);
  }
}

void AbsorbEnchantment(const Item& ring, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  const Hero& hero = play.hero;
  const auto add = [&](ObjectId type, Stat stat, int64_t value) {
    if (ring.type == type) Set(stat, value + ring.enchantment, kMealCause, play);
  };
  add(known.ring_of_protection, Stat::kProtection, hero.protection);
  add(known.ring_of_increase_accuracy, Stat::kAccuracyBonus, hero.accuracy_bonus);
  add(known.ring_of_increase_damage, Stat::kDamageBonus, hero.damage_bonus);
  for (size_t i = 0; i < kAttributeNames.size(); ++i) {
    const auto attribute = static_cast<Attribute>(i);
    if (!play.ruleset[ring.type].enchantment_adds_to.Has(attribute)) continue;
    if (ring.enchantment > 0) {
      Improve(attribute, ring.enchantment, kMealCause, play);
    } else {
      Drain(attribute, -ring.enchantment, kMealCause, play);
    }
  }
}

void Choke(Play& play) {
  const bool needs_no_air =
      BodyIs(play.world, Trait::kBreathless) || play.hero.Has(Power::kMagicalBreathing);
  if (needs_no_air || play.dice.Happens(OneIn(20))) return play.Refuse(Reason::kNoEffect);
  Die(Cause::kChoking, play);
}

}  // namespace

void DigestJewellery(const Item& meal, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  const ObjectType& type = play.ruleset[meal.type];
  const Hero& hero = play.hero;
  if (!play.dice.Happens(OneIn(type.Is(ObjectClass::kRing) ? 3 : 5)) ||
      type.Is(Tag::kKeepsNoPower)) {
    return play.Refuse(Reason::kNoEffect);
  }
  if (meal.type == known.amulet_of_change) return ChangeSex(Cause::kAmuletOfChange, play);
  if (meal.type == known.amulet_of_strangulation) return Choke(play);
  if (meal.type == known.ring_of_free_action) return Absorb(Power::kSleepResistance, play);
  if (meal.type == known.amulet_versus_stone)
    return SetAffliction(Affliction::kStoning, 0, Cause::kAmuletVersusStone, play);
  if (meal.type == known.amulet_of_guarding) {
    Absorb(Power::kProtection, play);
    return Set(Stat::kProtection, int64_t{hero.protection} + kAmuletOfGuardingBonus, kMealCause,
               play);
  }
  if (meal.type == known.amulet_of_unchanging) {
    if (hero.Has(Power::kUnchanging)) return play.Refuse(Reason::kUnchanging);
    return hero.form ? ChangeBack(Cause::kAmuletOfUnchanging, play)
                     : play.Refuse(Reason::kNoEffect);
  }
  AbsorbEnchantment(meal, play);
  for (size_t i = 0; i < kIntrinsicCount; ++i) {
    if (type.powers.Has(static_cast<Power>(i))) Absorb(static_cast<Power>(i), play);
  }
}

}  // namespace polyrules
