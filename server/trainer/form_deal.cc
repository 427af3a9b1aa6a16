#include "server/trainer/form_deal.h"

#include <algorithm>

#include "server/trainer/drill.h"

namespace polyrules::trainer {
namespace {

// From here on an attempt always fails.
constexpr int kLevelsAbove = 5;

template <typename Accept>
std::vector<const Species*> SpeciesWhere(const Ruleset& ruleset, Accept accept) {
  using enum Trait;
  constexpr Traits kUnusual = {kUnique, kNeverRandom, kNoPolymorph, kPlaceholder, kShapeshifter,
                               kWere,   kHuman,       kGolem,       kNoncorporeal};
  std::vector<const Species*> found;
  for (const Species& species : std::span(ruleset.species).subspan(1)) {
    if (!species.traits.HasAny(kUnusual) && species.speed > 0 &&
        species.symbol != kSeaMonsterClass && accept(species))
      found.push_back(&species);
  }
  return found;
}

bool FightsByTheRules(const Species& form) {
  const auto is_left_out = [](const NaturalAttack& attack) {
    return attack.type == DamageType::kLeftOut || attack.type == DamageType::kDigestion ||
           attack.method == AttackMethod::kExplode;
  };
  const auto has_dice = [](const NaturalAttack& attack) {
    return attack.kind != "passive" && attack.dice > 0;
  };
  return std::ranges::none_of(form.attacks, is_left_out) &&
         std::ranges::any_of(form.attacks, has_dice);
}

bool IsSafeToStrikeButForStoning(const Species& foe) {
  return std::ranges::none_of(foe.attacks, [](const NaturalAttack& attack) {
    return (attack.kind == "passive" && attack.type != DamageType::kStoning) ||
           attack.method == AttackMethod::kExplode || attack.kind == "death-blast";
  });
}

std::vector<const Species*> FormsOfLevels(const Ruleset& ruleset, int least, int most) {
  return SpeciesWhere(ruleset, [&](const Species& species) {
    return species.level >= least && species.level <= most && FightsByTheRules(species);
  });
}

}  // namespace

v1::Scenario RandomDoppelganger(const Ruleset& ruleset, Dice& dice) {
  v1::Scenario scenario;
  scenario.set_ruleset(std::string(ruleset.name));
  scenario.set_depth(10);
  v1::Hero& hero = *scenario.mutable_hero();
  hero.set_race("doppelganger");
  hero.set_role("barbarian");
  hero.set_level(dice.Between(4, 8));
  hero.set_max_hp(10 * hero.level());
  hero.set_max_energy(10 * hero.level());
  hero.mutable_luck_range()->set_min(0);
  hero.mutable_luck_range()->set_max(0);

  std::vector<const char*> weapons = {"long sword", "battle-axe", "short sword", "mace"};
  v1::Item& weapon = *hero.mutable_wielded();
  weapon.set_name(TakeOne(weapons, dice));
  weapon.set_enchantment(dice.Between(0, 3));
  weapon.set_letter("a");

  std::vector<const Species*> meals =
      FormsOfLevels(ruleset, hero.level() + 1, hero.level() + kLevelsAbove);
  std::erase_if(meals, [](const Species* meal) {
    return meal->traits.HasAny(
        {Trait::kNoCorpse, Trait::kPetrifies, Trait::kUndead, Trait::kGehennomOnly});
  });
  for (int i = 0; i < 6; ++i) hero.add_eaten(TakeOne(meals, dice)->unique_name);
  return scenario;
}

const Species& RandomFoe(const Ruleset& ruleset, const v1::Hero& hero, Dice& dice) {
  const bool petrifies = dice.Happens({1, 5});
  std::vector<const Species*> foes = SpeciesWhere(ruleset, [&](const Species& species) {
    const bool is_a_match = species.level >= hero.level() && species.level <= hero.level() + 7;
    return IsSafeToStrikeButForStoning(species) && !species.Is(Trait::kPeaceful) &&
           (species.Is(Trait::kPetrifies) ? petrifies : is_a_match && !petrifies);
  });
  return *TakeOne(foes, dice);
}

std::vector<const Species*> RandomForms(const Ruleset& ruleset, const v1::Hero& hero, int count,
                                        Dice& dice) {
  std::vector<const Species*> rest =
      FormsOfLevels(ruleset, hero.level() - 2, hero.level() + kLevelsAbove - 1);
  std::erase_if(rest, [&](const Species* form) {
    return std::ranges::count(hero.eaten(), form->unique_name) > 0;
  });
  std::vector<const Species*> forms;
  if (dice.Happens({2, 3})) {
    const std::string& meal = hero.eaten(dice.Between(0, hero.eaten_size() - 1));
    forms.push_back(&ruleset[ruleset.species_names.Find(meal).value_or(SpeciesId::kNone)]);
  }
  while (std::ssize(forms) < count) forms.push_back(TakeOne(rest, dice));
  return forms;
}

}  // namespace polyrules::trainer
