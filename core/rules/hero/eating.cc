#include "core/rules/hero/eating.h"

#include <algorithm>
#include <optional>

#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/jewellery.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/meat.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/rotten.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/item/stack.h"

namespace polyrules {
namespace {

bool IsJewellery(const ObjectType& type) {
  return type.Is(ObjectClass::kRing) || type.Is(ObjectClass::kAmulet);
}

bool IsEdibleMaterial(EnumSet<Diet> diet, const Item& item, const Ruleset& ruleset) {
  const Material material = item.material;
  const bool burns = ruleset.items.burn.Has(material) && !ruleset[item.type].Is(Tag::kFireproof);
  return (diet.Has(Diet::kMetal) && IsMetallic(material)) ||
         (diet.Has(Diet::kIron) && material == Material::kIron) ||
         (diet.Has(Diet::kGold) && material == Material::kGold) ||
         (diet.Has(Diet::kFlammable) && burns) ||
         (diet.Has(Diet::kOrganic) && (IsFlimsy(material) || material == Material::kWood) &&
          item.content_count == 0) ||
         (diet.Has(Diet::kStone) && ruleset.hero.meals.stone.Has(material));
}

bool IsEdible(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  const ObjectType& type = ruleset[item.type];
  const bool corpse = item.type == known.corpse;
  if (!corpse && IsIndestructible(ruleset, item)) return false;
  if (item.GivesPowers() && item.slot != Slot::kRing) return false;
  if (world.hero.Is(Nature::kIncantifier))
    return IsJewellery(type) && item.enchantment >= 0 && !item.IsArtifact();
  const EnumSet<Diet> diet = DietOf(world);
  if (!type.Is(ObjectClass::kFood)) return IsEdibleMaterial(diet, item, ruleset);
  return diet.Has(Diet::kFood) || (diet.Has(Diet::kBlood) && corpse) ||
         (diet.Has(Diet::kMeat) &&
          (corpse ? !ruleset[item.species].Is(Trait::kVegan) : item.type == known.egg)) ||
         (diet.Has(Diet::kEucalyptus) && item.type == known.eucalyptus_leaf);
}

std::optional<Reason> WhyNoMeal(const Item& meal, const World& world) {
  const Hero& hero = world.hero;
  if (hero.Has(Affliction::kStrangling)) return Reason::kStrangling;
  if (IsClockwork(world)) return Reason::kWrongForm;
  if (hero.Wears(world.ruleset->known_objects.plasteel_helm)) return Reason::kCovered;
  if (EncumbranceOf(world) >= Encumbrance::kOvertaxed) return Reason::kOverloaded;
  return IsEdible(meal, world) ? std::nullopt : std::optional(Reason::kNotEdible);
}

void EatRoyalJelly(const Item& jelly, Play& play) {
  const Hero& hero = play.hero;
  const KnownSpecies& known = play.ruleset.known_species;
  const MealRules& rules = play.ruleset.hero.meals;
  if ((jelly.IsCursed() || (rules.jelly_can_be_rotten && IsRotten(jelly.buc, play))) &&
      SufferRottenMeal(play))
    return;
  if (rules.jelly_makes_queens && hero.form_species() == known.killer_bee &&
      !hero.Has(Power::kUnchanging) && TakeForm(known.queen_bee, {Cause::kEating}, play)) {
    return;
  }
  if (jelly.IsCursed()) {
    Drain(Attribute::kStr, 1, Cause::kEating, play);
    return LoseHitPoints(play.dice.Roll(1, 20), Cause::kEating, play);
  }
  Improve(Attribute::kStr, 1, Cause::kEating, play);
  const Body& body = hero.body();
  const int hp = body.hp + play.dice.Roll(1, 20);
  if (hp > body.max_hp && play.dice.Happens(OneIn(17)))
    Set(Stat::kMaxHp, body.max_hp + 1, Cause::kEating, play);
  Set(Stat::kHp, std::min(hp, body.max_hp), Cause::kEating, play);
}

void Digest(const Item& meal, Play& play) {
  constexpr int kDrainedEnergy = 50;
  const Hero& hero = play.hero;
  const KnownObjects& known = play.ruleset.known_objects;
  if (play.ruleset.hero.prayer.weakness_comes_later)
    SetCircumstance(Circumstance::kHasEaten, true, play);
  if (meal.type == known.royal_jelly) return EatRoyalJelly(meal, play);
  if (meal.species != SpeciesId::kNone) {
    if (meal.type == known.corpse) EatCorpse(meal.species, meal.buc, play);
    if (meal.type == known.tin) EatTin(meal.species, play);
  }
  if (!IsJewellery(play.ruleset[meal.type])) return;
  if (hero.Is(Nature::kIncantifier)) {
    const int energy = hero.energy;
    Set(Stat::kEnergy, std::max(energy, std::min(energy + kDrainedEnergy, hero.max_energy)),
        Cause::kEating, play);
    FeelHunger(energy, hero.energy, play);
  } else if (meal.IsCursed() && play.ruleset.hero.meals.cursed_jewellery_is_rotten) {
    SufferRottenMeal(play);
  }
  DigestJewellery(meal, play);
}

}  // namespace

EnumSet<Diet> DietOf(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  if (hero.form) return ruleset[hero.form->species].diet;
  return ruleset.hero.natural_body_has_race_traits ? ruleset[hero.race->species].diet
                                                   : EnumSet<Diet>{Diet::kFood};
}

bool CanEat(const Item& meal, const World& world) { return !WhyNoMeal(meal, world); }

void Perform(const Eat& action, Play& play) {
  Hero& hero = play.hero;
  const KnownObjects& known = play.ruleset.known_objects;
  const bool carried = action.corpse == SpeciesId::kNone;
  if (carried && hero.Find(action.item) == nullptr) return play.Refuse(Reason::kNoSuchItem);
  const Item meal =
      carried ? *hero.Find(action.item) : Item{.type = known.corpse, .species = action.corpse};
  if (const std::optional<Reason> why_not = WhyNoMeal(meal, play.world))
    return play.Refuse(*why_not);
  if (!carried) return Digest(meal, play);

  const bool can_hold = !play.ruleset.hero.meals.items_are_touched || Touch(meal, play);
  if (hero.dead) return;
  Item* const item = hero.Find(meal.id);
  if (!can_hold || item == nullptr) return play.Refuse(Reason::kCannotHold);
  if (meal.type == known.ring_of_slow_digestion && !hero.Is(Nature::kIncantifier)) {
    play.Refuse(Reason::kNotEdible);
    SufferRottenMeal(play);
    return;
  }
  UseUpOne(*item, Cause::kEating, play);
  if (!hero.dead) Digest(meal, play);
}

}  // namespace polyrules
