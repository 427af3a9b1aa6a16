#include "core/rules/hero/equipment.h"

#include <algorithm>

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

bool IsWelded(const Ruleset& ruleset, const Item& weapon) {
  const ObjectType& type = ruleset[weapon.type];
  return weapon.IsCursed() && ((type.IsGear() && !type.Is(ObjectClass::kArmor)) ||
                               weapon.type == ruleset.known_objects.tin_opener);
}

// What becomes of a weapon that the hero can't keep hold of.
Fate LetGo(const Ruleset& ruleset, const Item& weapon) {
  const bool sticks = (weapon.IsCursed() && weapon.type == ruleset.known_objects.loadstone) ||
                      (ruleset.hero.form.cursed_weapons_stick && IsWelded(ruleset, weapon));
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
  MoveAll(Cause::kForm, play,
          [&](const Item& item) { return FateInForm(play.world, play.hero.form->species, item); });
}

void LoseGrip(Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const bool rings_slip = play.hero.Worn(Slot::kGloves) == nullptr &&
                          !ruleset[play.hero.form_species()].Is(Trait::kNoLimbs);
  MoveAll(Cause::kTime, play, [&](const Item& item) {
    if (item.slot == Slot::kWeapon && !IsWelded(ruleset, item)) return LetGo(ruleset, item);
    return item.slot == Slot::kRing && rings_slip && !item.IsCursed() ? Fate::kDropped
                                                                      : Fate::kWorn;
  });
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
