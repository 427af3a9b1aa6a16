#include <algorithm>

#include "core/catalog/game.h"

namespace polyrules {
namespace {

void ChangeItems(ItemRules& items) {
  items.hiding_matters = false;
  items.books_go_blank = false;
  items.erosion_kept_by = ErosionKeptBy::kEverything;
  items.dipped_item_stays_worn = false;
  items.covered_items_can_be_dipped = true;
  items.stays_wielded = StaysWielded::kAlways;
}

void ChangeHero(HeroRules& hero) {
  hero.control_is_always_usable = true;
  hero.only_were_bodies_become_new_self = true;
  hero.hunger_drains_strength = true;
  hero.new_self_scales_maxima = true;
  hero.vampire_case = VampireCase::kBatAndBack;
  hero.prompt.is_versatile = false;
  hero.prompt.can_be_cancelled = false;
  hero.form.gender_may_always_flip = true;
  hero.form.merged_mail_turns_to_scales = false;
  hero.form.retouching = Retouching::kOnlyCorpses;
  hero.form.sea_monsters_lay_only_in_water = false;
  hero.time.were_form_can_be_kept = false;
  hero.time.stoning_and_sliming_end_each_other = false;
  hero.time.sliming_gives_the_form = false;
  hero.time.natural_body_heals_in_a_form = true;
  hero.time.stress_stops_forms_healing = true;
  hero.time.sea_monsters_always_suffer = true;
  hero.death.life_saving_heals = LifeSavingHeals::kNaturalBody;
  hero.death.saved_nutrition = 500;
  hero.horn_cures_stunned_forms = true;
  hero.form.decides_strangling = false;
  hero.form.starts_hiding = false;
  hero.form.taking_abuses_constitution = false;
  hero.equipment.glancing_harm_is_physical = false;
  hero.equipment.helm_side_is_fixed = false;
  hero.equipment.helm_resets_record = false;
  hero.equipment.corpse_let_go = CorpseLetGo::kAlways;
  hero.equipment.fliers_land = true;
  hero.prayer.luck_counts_by_thirds = false;
  hero.prayer.low_hit_points_go_by_level = false;
  hero.prayer.opposite_helm_stays_cursed = false;
  hero.meals.jelly_can_be_rotten = true;
  hero.meals.form_has_kin = false;
  hero.meals.ghosts_resist_slime = false;
  hero.meals.giant_strength_one_in = 1;
  hero.exercise.checks_change_forms = true;
  hero.exercise.high_values_never_fall = true;
  hero.breaking = {.wand_is_touched = false,
                   .empty_wands_may_work = false,
                   .resisted_blast_rounds_up = false,
                   .hero_changes_before_pile = true};
}

void ChangeMelee(MeleeRules& melee) {
  melee.blows = Blows::kFirstAttack;
  melee.second_weapon = SecondWeapon::kAddsItsDamage;
  melee.skill_aids_bare_limbs = false;
  melee.helplessness_aids_aim = false;
  melee.clumsy_silver_sears = false;
  melee.limbs_count_as_weapons = false;
  melee.rope_golem_hugs_with_hands = false;
  melee.engulfing_drains_energy = true;
  melee.digesting_medusa_petrifies = false;
  melee.brains_can_be_fatal = false;
}

void ChangeMonsters(MonsterRules& monsters) {
  monsters.has_fallback = false;
  monsters.digestion_polymorphs = true;
  monsters.tries = 100;
  monsters.humans_are_acceptable = false;
  monsters.doppelgangers_prefer_humanoids = false;
  monsters.hit_points_are_scaled = true;
  monsters.sex_flips_before_same_form_test = true;
  monsters.life_saving_redraws_tameness = false;
  monsters.stoning_unmasks_sandestins = false;
  monsters.revival = Revival::kMostlyNew;
  monsters.item_fallback_allows_uniques = true;
  monsters.new_shifters_suit_the_depth = true;
  monsters.stone_golems_leave_statues = false;
  monsters.potions_anger_the_dead = true;
  monsters.dressing.shirt_goes_under_suit = true;
  monsters.dressing.ties_go_to_the_last = true;
}

void ChangeMagicCancellation(BodyRules& bodies, Lore& lore) {
  bodies.mithril_cancels_magic = false;
  bodies.negation_goes_by_tenths = false;
  lore.magic_cancellation.clear();
  lore.slot_cancellation = {{Slot::kCloak, 3}};
  const std::map<int, Lore::Names> levels = {
      {1,
       {"splint mail", "chain mail", "orcish chain mail", "orcish ring mail",
        "studded leather armor", "mummy wrapping", "leather cloak"}},
      {2,
       {"plate mail", "crystal plate mail", "cornuthaum", "orcish cloak", "dwarvish cloak",
        "cloak of invisibility", "cloak of displacement"}},
      {3, {"dwarvish mithril-coat", "elven mithril-coat", "dark elven mithril-coat"}}};
  for (const auto& [level, names] : levels) {
    for (const Lore::Name name : names) lore.magic_cancellation[name] = level;
  }
}

void ChangeLore(Lore& lore) {
  using enum Trait;
  lore.race_likes = {{"elf", {kElf}}, {"dwarf", {kDwarf, kGnome}}, {"gnome", {kDwarf, kGnome}}};
  lore.race_hates = {{"human", {kGnome, kOrc}},
                     {"elf", {kOrc}},
                     {"dwarf", {kOrc}},
                     {"gnome", {kHuman}},
                     {"orc", {kHuman, kElf, kDwarf}}};
  lore.traits.erase(Trait::kNeverChanges);
  lore.traits.erase(Trait::kRevivesAsZombie);
  lore.traits.erase(Trait::kLaysNoEggs);
  lore.traits[Trait::kGripsWithSecondClaw] = {"succubus", "incubus"};
  const auto first_newer = std::ranges::find_if(
      lore.aliases, [](const auto& alias) { return alias.first == "mindflayer"; });
  lore.aliases.erase(first_newer, lore.aliases.end());
}

}  // namespace

Game NetHack34() {
  Game game = NetHack36();
  game.name = "nethack-3.4";
  game.version = "NetHack 3.4.3";
  ChangeItems(game.items);
  ChangeHero(game.hero);
  ChangeMelee(game.hero.melee);
  ChangeMagicCancellation(game.bodies, game.lore);
  ChangeMonsters(game.monsters);
  ChangeLore(game.lore);
  return game;
}

}  // namespace polyrules
