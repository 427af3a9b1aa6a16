#include "core/invariants/fresh_form.h"

namespace polyrules::invariants {
namespace {

Range Duration(int level, const Hero& hero, SpeciesId species) {
  const auto scaled = [&](int turns) {
    return level == 0 ? turns : turns * std::min(hero.level, level) / level;
  };
  const int meals = hero.race->name == "doppelganger" ? hero.TimesEaten(species) : 0;
  const int factor = meals > 0 ? 2 : 1;
  return {factor * scaled(500) + meals, factor * scaled(999) + meals};
}

int LargestDie(Size size) {
  switch (size) {
    case Size::kTiny: return 5;
    case Size::kSmall: return 7;
    case Size::kMedium: return 8;
    case Size::kLarge: return 10;
    case Size::kHuge: return 14;
    case Size::kGigantic: return 18;
  }
  return 0;
}

Range HitPoints(int level, const Ruleset& ruleset, const Species& form) {
  if (form.Is(Trait::kGolem)) return {form.golem_hp, form.golem_hp};
  if (ruleset.bodies.hit_dice_go_by_size) {
    return level == 0 ? Range{2, 4} : Range{level + 1, level * LargestDie(form.size)};
  }
  if (level == 0) return {1, 4};
  return {form.Is(Trait::kAdultDragon) ? 5 * level : level, 8 * level};
}

}  // namespace

void CheckFreshForm(const World& world, const Hero& hero, SpeciesId fifth_answer,
                    const FormTaken& taken, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  const Form& form = taken.form;
  const Species& species = ruleset[form.species];
  const auto expect = [&](bool holds, std::string_view invariant) {
    audit.Expect(holds, invariant, species.name);
  };
  const bool is_beast = form.species == hero.beast;
  const int level = is_beast && ruleset.hero.form.beast_has_hero_level ? hero.level : species.level;

  const Range turns = Duration(level, hero, form.species);
  expect(IsWithin(form.turns_left, turns.low, turns.high),
         "hero 5: a fresh form's duration is within its bounds");
  const Range hp = HitPoints(level, ruleset, species);
  const int bonus_dice = ruleset.hero.form.bonus_hit_dice;
  expect(IsWithin(form.max_hp, hp.low + bonus_dice, hp.high + bonus_dice * hero.level) &&
             form.hp == form.max_hp,
         "hero 6: a fresh form is unhurt, with hit points within its bounds");

  const Species& body = ruleset[hero.form ? hero.form->species : hero.race->species];
  const SpeciesId remembered = hero.form ? hero.form->vampire_species : SpeciesId::kNone;
  const bool is_vampire =
      body.symbol == 'V' || body.Is(Trait::kVampire) || remembered != SpeciesId::kNone;
  const bool vampire_insisted = is_vampire && ruleset.hero.prompt.is_versatile &&
                                IsOneOf(form.species, {fifth_answer, remembered});
  expect(!species.Is(Trait::kNoPolymorph) || is_beast || vampire_insisted,
         "hero 7: a form is never no-polymorph");
  expect(!species.Is(hero.race->kin) || is_beast || vampire_insisted ||
             (is_vampire && species.name == "vampire bat"),
         "hero 8: a form is never kin, except by a special case");
  expect(!world.genocided.Has(form.species) || taken.cause == Cause::kSliming,
         "hero 9: a genocided form is never taken");
  expect(hero.role->name != "undead slayer" || !species.Is(Trait::kUndead),
         "hero 17: an Undead Slayer takes no undead form");
}

}  // namespace polyrules::invariants
