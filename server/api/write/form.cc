#include "server/api/write/form.h"

#include <array>
#include <string>

#include "core/rules/hero/abilities.h"
#include "core/rules/monster/belongings.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"

namespace polyrules::api {
namespace {

constexpr auto kBanPhrases = std::to_array<const char*>({
    "",
    "it is genocided",
    "it is unique",
    "it is of the hero's own race, so asking for it gives a new self",
    "it only stands in for its kind, as in corpses and statues",
    "the game lets nobody polymorph into it",
    "an Undead Slayer can't become undead",
    "asking for it gives this hero another form, or a new self",
});
static_assert(kBanPhrases.size() == Index(Ban::kDiverted) + 1);

void WriteUses(const FormFacts& facts, const World& start, v1::FormAdvice& form) {
  const Species& species = (*start.ruleset)[facts.species];
  for (const NaturalAttack& attack : species.attacks) form.add_attacks(PrintAttack(attack));
  for (const Command& command : species.commands) {
    v1::FormPower& power = *form.add_powers();
    power.set_name(std::string(command.power));
    power.set_damage(std::string(command.damage));
    if (const std::optional<int> energy = EnergyFor(command, facts.species, start))
      power.set_energy(*energy);
  }
  for (size_t i = 0; i < kDietNames.size(); ++i) {
    if (species.diet.Has(static_cast<Diet>(i))) form.add_eats(std::string(kDietNames[i]));
  }
  form.set_damage(facts.melee.damage_per_turn());
  form.set_moves(facts.melee.rounds_per_turn);
  form.set_death_in_melee(facts.melee.death);
  form.set_armor_class(facts.armor_class);
  form.set_excess_weight(facts.excess_weight);
  if (facts.meal) WriteMeal(*facts.meal, *form.mutable_meal());
}

}  // namespace

v1::FormAdvice WriteFormAdvice(const FormFacts& facts, const AdviceInput& input) {
  const Species& species = (*input.scenario.start.ruleset)[facts.species];
  v1::FormAdvice form;
  form.set_name(species.unique_name);
  form.set_forbidden(kBanPhrases[Index(facts.ban)]);
  if (facts.ban != Ban::kNone) return form;
  form.set_level(species.level);
  form.set_speed(species.speed);
  form.set_ac(species.armor_class);
  form.set_hp(facts.hp);
  form.set_turns(facts.turns);
  form.set_capacity(facts.capacity);
  form.set_encumbrance(ToSchema(facts.encumbrance));
  for (size_t i = 0; i <= Index(Feature::kCharms); ++i) {
    const auto feature = static_cast<Feature>(i);
    if (facts.features.Has(feature))
      form.add_features(Shifted<Feature::kCharms, v1::FormFeature_MAX>(feature));
  }
  for (const std::string_view name : species.resistance_names)
    form.add_resistances(std::string(name));
  if (species.Is(Trait::kMagicResistant)) form.add_resistances("magic");
  for (const Slot slot : facts.armor_slots) form.add_armor_slots(ToSchema(slot));
  form.set_armor_kept(facts.armor_kept);
  for (const ShedItem& item : facts.shed) {
    v1::EquipmentFate& shed = *form.add_shed();
    WriteEquipment(input, item.index, *shed.mutable_equipment());
    shed.set_fate(ToSchema(item.fate));
  }
  form.set_failure(facts.failure);
  if (facts.cost) form.set_cost(*facts.cost);
  if (facts.cost_in_nutrition) form.set_cost_in_nutrition(*facts.cost_in_nutrition);
  form.set_petrifies_hero(facts.petrifies_hero);
  form.set_unhorses(facts.unhorses);
  form.set_touch_damage(facts.touch_damage);
  form.set_ends_at_once(facts.ends_at_once);
  WriteUses(facts, input.scenario.start, form);
  return form;
}

void WriteMeal(const MealOdds& odds, v1::Meal& out) {
  out.set_keeps_power(odds.keeps);
  out.set_death(odds.death);
  out.set_edible(std::min(odds.edible, 1.0));
  out.set_cannibalism(odds.cannibalism);
  for (const auto& [name, chance] : odds.gains) {
    v1::MealGain& gain = *out.add_gains();
    gain.set_name(std::string(name));
    gain.set_chance(chance);
  }
}

void WriteFoe(const Foe& foe, const Ruleset& ruleset, v1::Foe& out) {
  World alone{.ruleset = &ruleset};
  out.set_species(ruleset[foe.monster.species].unique_name);
  out.set_level(foe.monster.level);
  out.set_hp(foe.monster.hp);
  out.set_armor_class(ArmorClassOf(Introduce(foe, alone), alone));
}

}  // namespace polyrules::api
