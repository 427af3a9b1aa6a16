#include "core/rules/hero/two_weapons.h"

#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool IsOneHandedWeapon(const Item& item, const Ruleset& ruleset) {
  return ruleset[item.type].IsWeapon() && !ruleset[item.type].Is(Tag::kTwoHanded);
}

}  // namespace

bool IsTwoArmed(const Ruleset& ruleset, const Role& role, const Race& race, SpeciesId form) {
  const SpeciesId natural = ruleset.hero.natural_body_has_race_traits ? race.species : role.species;
  const bool is_trained =
      role.two_weapons == TwoWeapons::kAlways ||
      (role.two_weapons == TwoWeapons::kForSomeRaces && race.Is(Nature::kAmbidextrous));
  return is_trained && ruleset[form == SpeciesId::kNone ? natural : form].Is(Trait::kTwoArmed);
}

std::optional<std::string_view> WhyNotTwoWeapons(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const MeleeRules& rules = ruleset.hero.melee;
  const Hero& hero = world.hero;
  if (!IsTwoArmed(ruleset, *hero.role, *hero.race, hero.form_species()))
    return hero.form ? "this hero can't use two weapons in that form"
                     : "this role and race can't use two weapons";
  if (hero.Worn(Slot::kShield) != nullptr) return "a shield is worn";
  for (const Slot slot : {Slot::kWeapon, Slot::kOffhand}) {
    const Item* const item = hero.Worn(slot);
    if (item == nullptr ? !rules.second_weapon_can_be_anything : !IsOneHandedWeapon(*item, ruleset))
      return "each hand needs a one-handed weapon";
    if (item == nullptr) continue;
    if (!rules.second_weapon_can_shoot && ruleset[item->type].weapon.IsForShooting())
      return "neither weapon can be a launcher, ammunition or a missile";
    if (slot == Slot::kOffhand && item->IsCursed()) return "the offhand is cursed";
    if (slot == Slot::kOffhand && item->IsArtifact() && !rules.second_weapon_can_be_anything)
      return "the offhand is an artifact";
  }
  return std::nullopt;
}

bool IsOffhandUsable(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Item* const weapon = world.hero.Worn(Slot::kWeapon);
  const Item* const offhand = world.hero.Worn(Slot::kOffhand);
  return weapon != nullptr && offhand != nullptr && IsOneHandedWeapon(*weapon, ruleset) &&
         IsOneHandedWeapon(*offhand, ruleset) && world.hero.Worn(Slot::kShield) == nullptr &&
         !offhand->IsArtifact() && !ruleset[offhand->type].weapon.IsForShooting() &&
         !Hates(world, offhand->material);
}

void EndTwoWeaponsIfUnable(Play& play) {
  if (play.hero.twoweapon && WhyNotTwoWeapons(play.world))
    SetCircumstance(Circumstance::kTwoweapon, false, play);
}

}  // namespace polyrules
