#include "core/invariants/armor.h"
#include "core/invariants/audit.h"

namespace polyrules::invariants {
namespace {

void CheckForm(const World& world, const Form& form, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  const Species& species = ruleset[form.species];
  const auto expect = [&](bool holds, std::string_view invariant) {
    audit.Expect(holds, invariant, species.name);
  };
  expect(IsWithin(form.hp, 1, form.max_hp), "hero 2: a form has from 1 hit point to its maximum");
  expect(form.turns_left >= 1, "hero 2: a form has at least 1 turn left");
  expect(!species.Is(Trait::kUnique) || species.name == "catoblepas",
         "hero 7: a form is never unique");
  const bool outlives =
      world.hero.race->name == "troll" ||
      (species.name == "green slime" && ruleset.hero.death.sliming_can_be_permanent);
  expect(!world.genocided.Has(form.species) || !species.Is(Trait::kGenocidable) || outlives,
         "hero 9: a form is never genocided");
  expect(form.gender != Gender::kNeuter &&
             !species.Is(form.gender == Gender::kMale ? Trait::kFemale : Trait::kMale),
         "hero 10: a form's gender matches its species");
}

void CheckEquipment(const World& world, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  for (const Item& item : hero.pack) {
    const ObjectType& type = ruleset[item.type];
    if (item.merged) {
      audit.Expect(
          hero.form && IsOneOf(hero.form->species, {type.dragon, ruleset[item.scales].dragon}),
          "hero 11: armour is merged only in the form of its dragon", type.name);
    } else if (hero.form && world.polyinit == SpeciesId::kNone) {
      const Species& form = ruleset[hero.form->species];
      const bool put_back_on =
          item.slot == Slot::kCloak && form.size == Size::kSmall && !form.Is(Trait::kNoHands);
      audit.Expect(put_back_on || !HeroSheds(ruleset, form, item),
                   "hero 11: nothing is worn or wielded that the form can't", type.name);
    }
  }
}

void CheckJewellery(const World& world, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  for (const Item& item : hero.pack) {
    audit.Expect(item.slot == Slot::kRing
                     ? item.hand != Hand::kNone && hero.RingOn(item.hand) == &item
                     : item.hand == Hand::kNone,
                 "hero 25: each worn ring has a hand to itself", ruleset[item.type].name);
  }
  const Species& form = ruleset[hero.form_species()];
  const bool throatless =
      form.Is(Trait::kNoHead) || (form.Is(Trait::kMindless) && form.Is(Trait::kBreathless));
  audit.Expect(!hero.Has(Affliction::kStrangling) ||
                   (hero.Wears(ruleset.known_objects.amulet_of_strangulation) &&
                    !(throatless && ruleset.hero.form.decides_strangling &&
                      world.polyinit == SpeciesId::kNone)),
               "hero 28: strangling needs the amulet, and a body that can be strangled", form.name);
}

bool HasFreshPowers(const World& world) {
  World refreshed{.ruleset = world.ruleset, .polyinit = world.polyinit, .hero = world.hero};
  RefreshPowers(refreshed);
  return refreshed.hero.powers == world.hero.powers;
}

}  // namespace

void CheckHero(const World& world, Audit& audit) {
  const Hero& hero = world.hero;
  audit.Expect(IsWithin(hero.level, 1, 30), "hero 1: the level is within 1 to 30");
  audit.Expect(IsWithin(hero.peak_level, hero.level, 30),
               "hero 29: the peak level is from the level to 30");
  const bool doomed = hero.form && (world.genocided.Has(hero.role->species) ||
                                    world.genocided.Has(hero.role->female_species) ||
                                    world.genocided.Has(hero.race->species));
  audit.Expect(hero.natural.max_hp >= 1 && (hero.natural.hp >= 1 || doomed),
               "hero 3: the natural body has at least 1 hit point");
  const bool has_second_chance =
      world.ruleset->known_objects.amulet_of_second_chance != ObjectId::kNone;
  audit.Expect(hero.natural.hp <= hero.natural.max_hp || has_second_chance,
               "hero 3: the natural body is within its maximum");
  audit.Expect(
      hero.energy >= 0 && (hero.energy <= hero.max_energy || hero.race->name == "incantifier"),
      "hero 4: energy is from 0 to its maximum");
  if (hero.form) CheckForm(world, *hero.form, audit);
  CheckEquipment(world, audit);
  CheckJewellery(world, audit);
  audit.Expect(HasFreshPowers(world), "state: the hero's powers are up to date");
}

}  // namespace polyrules::invariants
