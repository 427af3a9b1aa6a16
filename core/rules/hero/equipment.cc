#include "core/rules/hero/equipment.h"

#include <algorithm>

#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

// A shapechanger slips out of what would burst.
bool Undresses(const World& world, SpeciesId species, const Item& item) {
  const Hero& hero = world.hero;
  const bool under_merged_suit =
      item.slot == Slot::kShirt &&
      std::ranges::any_of(hero.pack, [](const Item& other) { return other.merged; });
  return !item.IsCursed() && !under_merged_suit &&
         (hero.Is(Nature::kDoppelganger) || hero.Is(Nature::kLunatic) ||
          (hero.Is(Nature::kLycanthrope) && species == world.ruleset->known_species.werewolf));
}

bool SurvivesBursting(const World& world, SpeciesId species, const Item& item) {
  const FormRules& rules = world.ruleset->hero.form;
  if (item.slot == Slot::kCloak && rules.burst_cloak != BurstCloak::kDestroyed) {
    return rules.burst_cloak == BurstCloak::kDropped ||
           item.type != world.ruleset->known_objects.mummy_wrapping;
  }
  return (item.slot == Slot::kSuit && item.IsArtifact() && rules.artifact_suits_survive) ||
         Undresses(world, species, item);
}

// What becomes of a weapon that the hero can't keep hold of.
Fate LetGo(const Ruleset& ruleset, const Item& weapon) {
  const bool sticks =
      (weapon.IsCursed() && weapon.type == ruleset.known_objects.loadstone) ||
      (ruleset.hero.form.cursed_weapons_stick && IsWelded(ruleset, weapon)) ||
      (ruleset.hero.form.cursed_gold_sticks && weapon.IsCursed() && IsOfGold(ruleset, weapon));
  return sticks ? Fate::kCarried : Fate::kDropped;
}

Fate HelmetFate(const Ruleset& ruleset, const Species& form, const Item& item) {
  const bool heads_decide = ruleset.hero.form.heads_decide_helmets;
  if (form.Is(Trait::kNoHands) || (heads_decide && form.Is(Trait::kNoHead))) return Fate::kDropped;
  if (heads_decide && form.Is(Trait::kMindFlayer)) {
    return item.IsCursed() ? Fate::kDestroyed : Fate::kCarried;
  }
  return ArmorFate(ruleset, form, item);
}

}  // namespace

bool IsWelded(const Ruleset& ruleset, const Item& weapon) {
  const ObjectType& type = ruleset[weapon.type];
  return weapon.IsCursed() &&
         ((type.IsGear() && !type.Is(ObjectClass::kArmor)) ||
          weapon.type == ruleset.known_objects.tin_opener ||
          (type.Is(ObjectClass::kGem) && ruleset.hero.equipment.cursed_gems_weld));
}

bool IsOfGold(const Ruleset& ruleset, const Item& item) {
  return item.material == Material::kGold && !ruleset[item.type].Is(ObjectClass::kCoin);
}

Fate FateInForm(const World& world, SpeciesId species, const Item& item) {
  const Ruleset& ruleset = *world.ruleset;
  const Species& form = ruleset[species];
  if (!item.IsEquipped()) return Fate::kWorn;
  if (item.slot == Slot::kWeapon) {
    return form.Is(Trait::kCannotWield) ? LetGo(ruleset, item) : Fate::kWorn;
  }
  if (item.slot == Slot::kHelmet) return HelmetFate(ruleset, form, item);
  if (item.slot == Slot::kEyewear) {
    return ruleset.hero.form.headless_drop_eyewear && form.Is(Trait::kNoHead) ? Fate::kDropped
                                                                              : Fate::kWorn;
  }
  if (species == ruleset.known_species.hobbit && ruleset[item.type].Is(Tag::kFitsHobbits)) {
    return Fate::kWorn;
  }
  const Fate fate = ArmorFate(ruleset, form, item);
  return fate == Fate::kDestroyed && SurvivesBursting(world, species, item) ? Fate::kDropped : fate;
}

bool CanHaveOn(const World& world, SpeciesId species, const Item& item) {
  const Species& form = (*world.ruleset)[species];
  return (item.slot == Slot::kCloak && form.size == Size::kSmall && !form.IsHandless()) ||
         FateInForm(world, species, item) == Fate::kWorn;
}

void ShedEquipment(Play& play) {
  using enum Slot;
  Hero& hero = play.hero;
  const SpeciesId species = hero.form->species;
  EnumSet<Slot> left;
  for (const Item& item : hero.pack) {
    if (item.IsEquipped()) left.Add(item.slot);
  }
  if (left.empty()) return;
  const auto shed = [&](Slot slot) {
    // What comes off can end the form, or kill.
    if (!left.Has(slot) || hero.dead || hero.form_species() != species) return;
    left.Remove(slot);
    const Item* const item = hero.Worn(slot);
    const Fate fate = item != nullptr ? FateInForm(play.world, species, *item) : Fate::kWorn;
    if (fate != Fate::kWorn) Move(*item, fate, Cause::kForm, play);
  };
  const Species& form = play.ruleset[species];
  for (const Slot slot : {kSuit, kCloak, kShirt}) shed(slot);
  if (form.horns > 0 && left.Has(kHelmet)) {
    const Item* const helmet = hero.Worn(kHelmet);
    if (helmet != nullptr && !IsFlimsy(helmet->material)) shed(kHelmet);
  }
  // The weapon goes with the gloves, or else last.
  if (form.IsHandless() && left.Has(kGloves)) shed(kWeapon);
  for (const Slot slot : {kGloves, kShield, kHelmet, kBoots, kEyewear, kWeapon}) shed(slot);
}

void LoseGrip(Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const Hero& hero = play.hero;
  if (const Item* const weapon = hero.Worn(Slot::kWeapon);
      weapon != nullptr && !IsWelded(ruleset, *weapon)) {
    Move(*weapon, LetGo(ruleset, *weapon), Cause::kTime, play);
  }
  if (hero.Worn(Slot::kGloves) != nullptr || BodyIs(play.world, Trait::kNoLimbs)) return;
  for (const Hand hand : {Hand::kLeft, Hand::kRight}) {
    const Item* const ring = hero.RingOn(hand);
    if (ring != nullptr && !ring->IsCursed() && !hero.dead)
      Move(*ring, Fate::kDropped, Cause::kTime, play);
  }
}

void Unmerge(Play& play) {
  for (Item& item : play.hero.pack) {
    if (!item.merged || DragonOf(play.ruleset, item) == play.hero.form_species()) continue;
    item.merged = false;
    play.Tell(ItemMoved{RefTo(item), Fate::kWorn, Cause::kForm});
  }
}

bool Unchain(World& world) {
  bool was_chained = false;
  const auto unchain = [&](std::vector<Item>& items) {
    for (Item& item : items) {
      was_chained |= item.chained;
      item.chained = false;
    }
  };
  unchain(world.hero.pack);
  for (Pile& pile : world.piles) unchain(pile.items);
  return was_chained;
}

}  // namespace polyrules
