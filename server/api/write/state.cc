#include "server/api/write/state.h"

#include <vector>

#include "server/api/read/attributes.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

void WriteLabels(const Knowledge& knowledge, const Item& item, v1::Item& out) {
  if (knowledge.labels.empty()) return;
  const auto found = knowledge.labels.find(item.id);
  if (found == knowledge.labels.end()) return;
  const Knowledge::Labels& labels = found->second;
  out.set_letter(labels.letter);
  out.set_unpaid(labels.unpaid);
  if (labels.type != item.type) return;
  out.set_called(labels.called);
  out.set_named(labels.named);
  out.set_quivered(labels.quivered);
  out.set_leashed(labels.leashed);
}

void WriteWithContents(const World& world, const Knowledge& knowledge, const Item& item,
                       v1::Item& out) {
  WriteItem(*world.ruleset, item, out);
  WriteLabels(knowledge, item, out);
  for (const Item& content : world.ContentsOf(item)) {
    WriteWithContents(world, knowledge, content, *out.add_contents());
  }
}

void WriteAttributes(const Attributes& attributes, v1::Attributes& out) {
  for (size_t i = 0; i < kAttributeNames.size(); ++i)
    Set(static_cast<Attribute>(i), attributes.values[i], out);
}

template <typename Message>
void WriteBody(const Body& body, Message& out) {
  out.set_max_hp(body.max_hp);
  out.set_hp(body.hp);
  out.set_gender(ToSchema(body.gender));
  WriteAttributes(body.attributes, *out.mutable_attributes());
  WriteAttributes(body.peaks, *out.mutable_peak_attributes());
}

void WriteCountdowns(const Ruleset& ruleset, const Hero& hero, v1::Hero& out) {
  for (size_t i = 0; i < kAfflictionCount; ++i) {
    const auto affliction = static_cast<Affliction>(i);
    // Left out, it would start afresh.
    const bool implied = affliction == Affliction::kStrangling &&
                         hero.Wears(ruleset.known_objects.amulet_of_strangulation);
    if (!hero.Has(affliction) && !implied) continue;
    v1::Countdown& countdown = *out.add_countdowns();
    countdown.set_affliction(ToSchema(affliction));
    countdown.set_turns_left(hero.TurnsLeft(affliction));
  }
}

void WriteLastingEffects(const Ruleset& ruleset, const Hero& hero, v1::Hero& out) {
  if (hero.helm_alignment != Alignment::kNeutral)
    out.set_helm_alignment(ToSchema(hero.helm_alignment));
  if (ruleset.hero.has_sins) out.set_sins(hero.sins);
  out.set_protection(hero.protection);
  out.set_accuracy_bonus(hero.accuracy_bonus);
  out.set_damage_bonus(hero.damage_bonus);
  out.set_unlisted_weight(hero.unlisted_weight);
  out.set_treasury_turns(hero.treasury_turns);
  out.set_has_eaten(hero.has_eaten);
  out.set_had_amulet(hero.had_amulet);
  out.set_healing_is_owed(hero.healing_is_owed);
  if (hero.next_exercise_check != kFirstExerciseCheck)
    out.set_next_exercise_check(hero.next_exercise_check);
  if (const auto [str, dex, con, wis] = hero.exercise; (str | dex | con | wis) != 0) {
    v1::Exercise& exercise = *out.mutable_exercise();
    exercise.set_str(str);
    exercise.set_dex(dex);
    exercise.set_con(con);
    exercise.set_wis(wis);
  }
  for (const auto& [body, bonus] : hero.armor_bonuses) {
    v1::ArmorBonus& written = *out.add_armor_bonuses();
    written.set_species(NameOf(ruleset, body));
    written.set_bonus(bonus);
  }
  // With none listed, the artifact's would start afresh.
  if (hero.armor_bonuses.empty() && hero.Has(Power::kArmorBonus)) out.add_armor_bonuses();
}

void WriteHero(const World& world, const Knowledge& knowledge, v1::Hero& out) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  out.set_role(std::string(hero.role->name));
  out.set_race(std::string(hero.race->name));
  out.set_alignment(ToSchema(hero.alignment));
  out.set_level(hero.level);
  if (hero.peak_level != hero.level) out.set_peak_level(hero.peak_level);
  out.set_luck(hero.luck);
  out.set_nutrition(hero.nutrition);
  out.set_max_energy(hero.max_energy);
  out.set_energy(hero.energy);
  out.set_hp_from_levels(hero.hp_from_levels);
  out.set_energy_from_levels(hero.energy_from_levels);
  out.set_hp_before_damage(hero.hp_before_damage);
  out.set_alignment_record(hero.alignment_record);
  WriteBody(hero.natural, out);
  if (hero.form) WriteForm(ruleset, *hero.form, *out.mutable_form());

  for (size_t i = 0; i < kIntrinsicCount; ++i) {
    const auto power = static_cast<Power>(i);
    if (hero.intrinsics.Has(power)) out.add_intrinsics(ToSchema(power));
  }
  WriteCountdowns(ruleset, hero, out);
  if (hero.IsLycanthropic()) out.set_lycanthropy(NameOf(ruleset, hero.beast));
  for (const auto& [species, times] : hero.eaten) {
    for (int i = 0; i < times; ++i) out.add_eaten(NameOf(ruleset, species));
  }
  out.set_dead(hero.dead);
  out.set_hiding(hero.hiding);
  out.set_twoweapon(hero.twoweapon);
  out.set_restraint(ToSchema(hero.restraint));
  out.set_due_change(ToSchema(hero.due_change));
  out.set_lycanthropy_from_bite(hero.lycanthropy_from_bite);
  out.set_reprieve_used(hero.reprieve_used);
  out.set_literate(hero.literate);
  out.set_left_handed(hero.left_handed);
  WriteLastingEffects(ruleset, hero, out);

  for (const Item& item : hero.pack) {
    v1::Item* place = item.slot == Slot::kNone      ? out.add_carried()
                      : item.slot == Slot::kWeapon  ? out.mutable_wielded()
                      : item.slot == Slot::kOffhand ? out.mutable_offhand()
                                                    : out.add_worn();
    WriteWithContents(world, knowledge, item, *place);
  }
}

void WriteMonsters(const World& world, const Knowledge& knowledge, v1::Scenario& out) {
  for (const Monster& monster : world.monsters) {
    WriteMonster(*world.ruleset, monster,
                 out.has_monster() ? *out.add_further_monsters() : *out.mutable_monster());
  }
  for (const Item& item : world.monster_items) {
    v1::Monster& holder =
        item.holder == 0 ? *out.mutable_monster() : *out.mutable_further_monsters(item.holder - 1);
    v1::Item* place = item.dropped                 ? holder.add_dropped()
                      : item.slot == Slot::kNone   ? holder.add_carried()
                      : item.slot == Slot::kWeapon ? holder.mutable_wielded()
                                                   : holder.add_worn();
    WriteWithContents(world, knowledge, item, *place);
  }
}

void WriteSpeciesSet(const Ruleset& ruleset, const SpeciesSet& set,
                     google::protobuf::RepeatedPtrField<std::string>& out) {
  if (set == SpeciesSet()) return;
  for (size_t i = 1; i < ruleset.species.size(); ++i) {
    if (set.Has(static_cast<SpeciesId>(i))) *out.Add() = ruleset.species[i].unique_name;
  }
}

}  // namespace

void WriteItem(const Ruleset& ruleset, const Item& item, v1::Item& out) {
  out.set_id(Index(item.id));
  out.set_name(NameOf(ruleset, item.type));
  out.set_buc(ToSchema(item.buc));
  out.set_quantity(item.quantity);
  out.set_enchantment(item.enchantment);
  if (ruleset[item.type].Is(Tag::kCharged)) out.set_charges(item.charges);
  out.set_recharged(item.recharged);
  out.set_times_read(item.times_read);
  out.set_erosion(item.erosion);
  out.set_corrosion(item.corrosion);
  out.set_fuel(item.fuel);
  out.set_percent_eaten(item.percent_eaten);
  out.set_erodeproof(item.erodeproof);
  out.set_poisoned(item.poisoned);
  out.set_greased(item.greased);
  out.set_locked(item.locked);
  out.set_trapped(item.trapped);
  out.set_lit(item.lit);
  out.set_diluted(item.diluted);
  out.set_laid_by_hero(item.laid_by_hero);
  out.set_spinach(item.spinach);
  out.set_chained(item.chained);
  out.set_holds_unlisted(item.holds_unlisted);
  out.set_merged(item.merged);
  out.set_hand(ToSchema(item.hand));
  if (ruleset.items.have_own_materials || item.material != ruleset[item.type].material)
    out.set_material(ToSchema(item.material));
  if (item.species != SpeciesId::kNone) out.set_species(NameOf(ruleset, item.species));
  if (item.IsArtifact()) out.set_artifact(std::string(ruleset[item.artifact].name));
  if (item.scales != ObjectId::kNone) out.set_scales(NameOf(ruleset, item.scales));
  if (item.IsHazy()) {
    out.set_original(NameOf(ruleset, item.original));
    out.set_turns_left(item.turns_left);
  }
}

void WriteMonster(const Ruleset& ruleset, const Monster& monster, v1::Monster& out) {
  out.set_species(NameOf(ruleset, monster.species));
  out.set_original_species(NameOf(ruleset, monster.original_species));
  if (monster.IsShifter() || ruleset[monster.species].Is(Trait::kShapeshifter)) {
    out.set_true_species(NameOf(ruleset, monster.true_species));
  }
  out.set_condition(ToSchema(monster.condition));
  out.set_level(monster.level);
  out.set_max_hp(monster.max_hp);
  out.set_hp(monster.hp);
  out.set_gender(ToSchema(monster.sex));
  out.set_tame(monster.IsTame());
  if (monster.IsTame()) out.set_tameness(monster.tameness);
  out.set_peaceful(monster.peaceful);
  if (!monster.worth_awaits_helm) out.set_worth(monster.worth);
  out.set_busy_turns(monster.busy_turns);
  if (monster.distance > 0) out.set_distance(monster.distance);
  out.set_turns_left(monster.turns_left);
  out.set_shift_pause(monster.shift_pause);
  out.set_slain_by_hero(monster.slain_by_hero);
  out.set_knows_trap(monster.knows_trap);
  out.set_ridden(monster.ridden);
  out.set_held(monster.held);
}

void WriteForm(const Ruleset& ruleset, const Form& form, v1::Form& out) {
  out.set_species(NameOf(ruleset, form.species));
  WriteBody(form, out);
  out.set_turns_left(form.turns_left);
  if (form.vampire_species != SpeciesId::kNone) {
    out.set_vampire_species(NameOf(ruleset, form.vampire_species));
  }
}

void WriteWorld(const World& world, v1::Scenario& out, const Knowledge& knowledge) {
  const Ruleset& ruleset = *world.ruleset;
  out.Clear();
  out.set_ruleset(std::string(ruleset.name));
  out.set_depth(world.depth);
  out.set_turn(world.turn);
  out.set_night(world.night);
  out.set_full_moon(world.full_moon);
  if (world.trap != TrapState::kUndeclared) out.set_polymorph_trap(world.trap == TrapState::kSet);
  out.mutable_conducts()->set_polypileless(world.polypileless);
  out.mutable_conducts()->set_polyselfless(world.polyselfless);
  if (world.polyinit != SpeciesId::kNone) out.set_polyinit(NameOf(ruleset, world.polyinit));
  WriteSpeciesSet(ruleset, world.genocided, *out.mutable_genocided());
  WriteSpeciesSet(ruleset, world.extinct, *out.mutable_extinct());
  for (const auto& [type, material] : world.shuffled_materials) {
    v1::ShuffledMaterial& shuffled = *out.add_shuffled_materials();
    shuffled.set_name(NameOf(ruleset, type));
    shuffled.set_material(ToSchema(material));
  }
  for (const ObjectId type : knowledge.identified) out.add_identified(NameOf(ruleset, type));
  out.mutable_discoveries()->Add(knowledge.discoveries.begin(), knowledge.discoveries.end());

  WriteHero(world, knowledge, *out.mutable_hero());
  WriteMonsters(world, knowledge, out);
  for (const Pile& pile : world.piles) {
    if (!pile.listed && pile.items.empty()) continue;
    v1::Pile& written = *out.add_piles();
    written.set_distance(pile.distance);
    for (const Item& item : pile.items)
      WriteWithContents(world, knowledge, item, *written.add_items());
  }
}

}  // namespace polyrules::api
