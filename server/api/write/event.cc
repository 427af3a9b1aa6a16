#include "server/api/write/event.h"

#include <string>
#include <variant>

#include "server/api/schema_enums.h"
#include "server/api/write/state.h"

namespace polyrules::api {
namespace {

struct KindWriter {
  void WriteRef(const ItemRef& item, v1::ItemRef& out) const {
    out.set_id(Index(item.id));
    out.set_name(NameOf(ruleset, item.type));
    out.set_quantity(item.quantity);
  }

  void operator()(const Refused& event) {
    auto& out = *message.mutable_refused();
    out.set_reason(ToSchema(event.reason));
    if (event.monster) out.set_monster(*event.monster);
  }
  void operator()(const BeamFired& event) {
    auto& out = *message.mutable_beam_fired();
    out.set_source(ToSchema(event.source));
    out.set_direction(ToSchema(event.direction));
    out.set_range(event.range);
  }
  void operator()(const PileHit& event) {
    message.mutable_pile_hit()->set_distance(event.distance);
  }
  void operator()(const ItemResisted& event) {
    auto& out = *message.mutable_item_resisted();
    WriteRef(event.item, *out.mutable_item());
    out.set_immune(event.immune);
  }
  void operator()(const ItemShuddered& event) {
    auto& out = *message.mutable_item_shuddered();
    WriteRef(event.item, *out.mutable_item());
    out.set_units_lost(event.units_lost);
  }
  void operator()(const GolemSeeded& event) {
    auto& out = *message.mutable_golem_seeded();
    WriteRef(event.item, *out.mutable_item());
    out.set_material(ToSchema(event.material));
  }
  void operator()(const ItemTransformed& event) {
    auto& out = *message.mutable_item_transformed();
    WriteRef(event.item, *out.mutable_item());
    WriteItem(ruleset, event.result, *out.mutable_result());
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const ItemFused& event) {
    WriteRef(event.item, *message.mutable_item_fused()->mutable_item());
  }
  void operator()(const ItemDegraded& event) {
    auto& out = *message.mutable_item_degraded();
    WriteRef(event.item, *out.mutable_item());
    out.set_degradation(ToSchema(event.degradation));
  }
  void operator()(const GolemRose& event) {
    auto& out = *message.mutable_golem_rose();
    out.set_distance(event.distance);
    out.set_monster(event.monster);
    WriteMonster(ruleset, event.body, *out.mutable_body());
  }
  void operator()(const ItemConsumed& event) {
    WriteRef(event.item, *message.mutable_item_consumed()->mutable_item());
  }
  void operator()(const ItemSpilled& event) {
    auto& out = *message.mutable_item_spilled();
    WriteRef(event.item, *out.mutable_item());
    out.set_distance(event.distance);
    out.set_vanished(event.vanished);
  }
  void operator()(const BouldersRose& event) {
    message.mutable_boulders_rose()->set_distance(event.distance);
  }
  void operator()(const PotionUsedUp& event) {
    message.mutable_potion_used_up()->set_potion(ToSchema(event.potion));
  }
  void operator()(const ItemAltered& event) {
    auto& out = *message.mutable_item_altered();
    WriteItem(ruleset, event.result, *out.mutable_result());
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const ItemMoved& event) {
    auto& out = *message.mutable_item_moved();
    WriteRef(event.item, *out.mutable_item());
    out.set_fate(ToSchema(event.fate));
    out.set_hand(ToSchema(event.hand));
    out.set_cause(ToSchema(event.cause));
    if (event.monster) out.set_monster(*event.monster);
  }
  void operator()(const ItemCreated& event) {
    auto& out = *message.mutable_item_created();
    WriteItem(ruleset, event.item, *out.mutable_item());
    out.set_cause(ToSchema(event.cause));
    if (event.monster) out.set_monster(*event.monster);
  }
  void operator()(const ConductBroken& event) {
    message.mutable_conduct_broken()->set_conduct(ToSchema(event.conduct));
  }
  void operator()(const SourceActed& event) {
    auto& out = *message.mutable_source_acted();
    out.set_source(ToSchema(event.source));
    if (event.monster) out.set_monster(*event.monster);
  }
  void operator()(const SystemShock& event) {
    auto& out = *message.mutable_system_shock();
    if (event.monster) out.set_monster(*event.monster);
  }
  void operator()(const PromptAnswered& event) {
    auto& out = *message.mutable_prompt_answered();
    out.set_attempt(event.attempt);
    out.set_verdict(ToSchema(event.verdict));
    out.set_wording(ToSchema(event.wording));
    out.set_species(NameOf(ruleset, event.species));
  }
  void operator()(const FormTaken& event) {
    auto& out = *message.mutable_form_taken();
    WriteForm(ruleset, event.form, *out.mutable_form());
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const FormEnded& event) {
    auto& out = *message.mutable_form_ended();
    out.set_species(NameOf(ruleset, event.species));
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const NewSelf&) { message.mutable_new_self(); }
  void operator()(const TrapUsedUp&) { message.mutable_trap_used_up(); }
  void operator()(const StatChanged& event) {
    auto& out = *message.mutable_stat_changed();
    out.set_stat(ToSchema(event.stat));
    if (event.stat <= Stat::kFormTurns) {
      out.set_body(ToSchema(event.stat == Stat::kFormTurns ? BodyKind::kForm : event.body));
    }
    out.set_amount(event.amount);
    out.set_value(event.value);
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const GenderChanged& event) {
    auto& out = *message.mutable_gender_changed();
    out.set_body(ToSchema(event.body));
    out.set_gender(ToSchema(event.gender));
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const AfflictionChanged& event) {
    auto& out = *message.mutable_affliction_changed();
    out.set_affliction(ToSchema(event.affliction));
    out.set_turns_left(event.turns_left);
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const IntrinsicChanged& event) {
    auto& out = *message.mutable_intrinsic_changed();
    out.set_intrinsic(ToSchema(event.intrinsic));
    out.set_gained(event.gained);
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const LycanthropyChanged& event) {
    message.mutable_lycanthropy_changed()->set_species(NameOf(ruleset, event.species));
  }
  void operator()(const DueChangeSet& event) {
    message.mutable_due_change_set()->set_change(ToSchema(event.change));
  }
  void operator()(const Exercised& event) {
    auto& out = *message.mutable_exercised();
    out.set_attribute(ToSchema(static_cast<Stat>(Index(Stat::kStr) + Index(event.attribute))));
    out.set_abused(event.abused);
  }
  void operator()(const BondsSlipped& event) {
    auto& out = *message.mutable_bonds_slipped();
    out.set_ball_and_chain(event.ball_and_chain);
    out.set_restraint(ToSchema(event.restraint));
  }
  void operator()(const LoadChanged& event) {
    auto& out = *message.mutable_load_changed();
    out.set_capacity(event.capacity);
    out.set_weight(event.weight);
    out.set_encumbrance(ToSchema(event.encumbrance));
  }
  void operator()(const HeroDied& event) {
    message.mutable_hero_died()->set_cause(ToSchema(event.cause));
  }
  void operator()(const LifeSaved& event) {
    auto& out = *message.mutable_life_saved();
    out.set_death(ToSchema(event.death));
    out.set_saviour(ToSchema(event.saviour));
  }
  void operator()(const SpeciesEaten& event) {
    message.mutable_species_eaten()->set_species(NameOf(ruleset, event.species));
  }
  void operator()(const SpeciesGenocided& event) {
    message.mutable_species_genocided()->set_species(NameOf(ruleset, event.species));
  }
  void operator()(const AttackMade& event) {
    auto& out = *message.mutable_attack_made();
    out.set_kind(std::string(event.kind));
    out.set_blow(ToSchema(event.blow));
  }
  void operator()(const TurnsPassed& event) {
    message.mutable_turns_passed()->set_turns(event.turns);
  }
  void operator()(const MonsterTransformed& event) {
    auto& out = *message.mutable_monster_transformed();
    out.set_monster(event.monster);
    out.set_previous_species(NameOf(ruleset, event.previous_species));
    WriteMonster(ruleset, event.body, *out.mutable_body());
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const MonsterHitPointsChanged& event) {
    auto& out = *message.mutable_monster_hit_points_changed();
    out.set_monster(event.monster);
    out.set_amount(event.amount);
    out.set_hp(event.hp);
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const MonsterDied& event) {
    auto& out = *message.mutable_monster_died();
    out.set_monster(event.monster);
    out.set_species(NameOf(ruleset, event.species));
    out.set_cause(ToSchema(event.cause));
    out.set_remains(ToSchema(event.remains));
    out.set_by_hero(event.by_hero);
  }
  void operator()(const MonsterRevived& event) {
    auto& out = *message.mutable_monster_revived();
    out.set_monster(event.monster);
    WriteMonster(ruleset, event.body, *out.mutable_body());
    out.set_cause(ToSchema(event.cause));
  }
  void operator()(const MonsterAltered& event) {
    auto& out = *message.mutable_monster_altered();
    out.set_monster(event.monster);
    WriteMonster(ruleset, event.body, *out.mutable_body());
    out.set_cause(ToSchema(event.cause));
  }

  void operator()(const ArtifactBlasted& event) {
    auto& out = *message.mutable_artifact_blasted();
    WriteRef(event.item, *out.mutable_item());
    out.set_artifact(std::string(ruleset[event.artifact].name));
  }

  void operator()(const AlignmentChanged& event) {
    message.mutable_alignment_changed()->set_alignment(ToSchema(event.alignment));
  }

  void operator()(const ArmorBonusChanged& event) {
    auto& out = *message.mutable_armor_bonus_changed()->mutable_total();
    out.set_species(NameOf(ruleset, event.body));
    out.set_bonus(event.bonus);
  }

  void operator()(const CircumstanceChanged& event) {
    auto& out = *message.mutable_circumstance_changed();
    out.set_circumstance(ToSchema(event.circumstance));
    out.set_holds(event.holds);
  }

  const Ruleset& ruleset;
  v1::Event& message;
};

}  // namespace

void WriteEvent(const Ruleset& ruleset, const Event& event, v1::Event& out) {
  out.set_action(event.action);
  out.set_turn(event.turn);
  std::visit(KindWriter{ruleset, out}, event.kind);
}

}  // namespace polyrules::api
