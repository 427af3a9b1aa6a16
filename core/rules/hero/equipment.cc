#include "core/rules/hero/equipment.h"

#include <algorithm>
#include <array>
#include <bit>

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
  const bool sticks = SticksToHero(ruleset, weapon) ||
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

// A helmet and a weapon have two places each.
constexpr std::array kSheddingOrder = {Slot::kSuit,   Slot::kCloak,   Slot::kShirt,  Slot::kHelmet,
                                       Slot::kWeapon, Slot::kGloves,  Slot::kShield, Slot::kHelmet,
                                       Slot::kBoots,  Slot::kEyewear, Slot::kWeapon};
constexpr size_t kHornsStep = 3;
constexpr size_t kGlovesStep = 5;
constexpr size_t kLastStep = kSheddingOrder.size() - 1;
constexpr auto kLaterStepOfSlot = [] {
  std::array<uint8_t, Index(Slot::kNone)> steps{};
  for (size_t step = 0; step <= kLastStep; ++step) steps[Index(kSheddingOrder[step])] = step;
  return steps;
}();

size_t SheddingStep(const Species& form, const Item& item) {
  const bool pushed_off = item.slot == Slot::kHelmet && form.horns > 0 && !IsFlimsy(item.material);
  return pushed_off ? kHornsStep : kLaterStepOfSlot[Index(item.slot)];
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

bool SticksToHero(const Ruleset& ruleset, const Item& item) {
  return item.IsCursed() && (item.type == ruleset.known_objects.loadstone ||
                             (ruleset.hero.form.cursed_gold_sticks && IsOfGold(ruleset, item)));
}

Fate FateInForm(const World& world, SpeciesId species, const Item& item) {
  const Ruleset& ruleset = *world.ruleset;
  const Species& form = ruleset[species];
  if (!item.IsEquipped()) return Fate::kWorn;
  if (item.IsHeld()) {
    const bool is_in_hand = item.slot == Slot::kWeapon || world.hero.twoweapon;
    return is_in_hand && form.Is(Trait::kCannotWield) ? LetGo(ruleset, item) : Fate::kWorn;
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
  Hero& hero = play.hero;
  const SpeciesId species = hero.form->species;
  const Species& form = play.ruleset[species];
  std::array<Fate, kSheddingOrder.size()> fates{};
  unsigned steps = 0;  // A bit for each place in the order at which something goes.
  if (const Item* const offhand = hero.twoweapon ? hero.Worn(Slot::kOffhand) : nullptr) {
    const Fate fate = FateInForm(play.world, species, *offhand);
    if (fate != Fate::kWorn) Move(*offhand, fate, Cause::kForm, play);
  }
  for (const Item& item : hero.pack) {
    if (!item.IsEquipped() || item.slot >= Slot::kRing || item.slot == Slot::kAmulet) continue;
    const Fate fate = FateInForm(play.world, species, item);
    const size_t step = SheddingStep(form, item);
    fates[step] = fate;
    steps |= (fate != Fate::kWorn ? 1U : 0U) << step;
  }
  // The weapon goes just before the gloves, or else last.
  if ((steps >> kGlovesStep & steps >> kLastStep & 1U) != 0) {
    steps ^= 1U << kLastStep | 1U << (kGlovesStep - 1);
    fates[kGlovesStep - 1] = fates[kLastStep];
  }
  // What comes off can end the form, or kill.
  for (; steps != 0 && !hero.dead && hero.form_species() == species; steps &= steps - 1) {
    const int step = std::countr_zero(steps);
    if (const Item* const item = hero.Worn(kSheddingOrder[step]))
      Move(*item, fates[step], Cause::kForm, play);
  }
}

void LoseGrip(Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const Hero& hero = play.hero;
  if (const Item* const offhand = hero.twoweapon ? hero.Worn(Slot::kOffhand) : nullptr)
    Move(*offhand, Fate::kDropped, Cause::kTime, play);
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
