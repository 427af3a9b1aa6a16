#include "core/catalog/game.h"

namespace polyrules {
namespace {

void ChangeItems(ItemRules& items, Lore& lore) {
  items.boulders_rise = true;
  items.figurines_are_harder = true;
  items.may_come_greased = true;
  items.glass_cracks = {ObjectClass::kArmor};
  items.corrode_or_rot.Add(Material::kDragonHide);
  items.stays_wielded = StaysWielded::kUnlessShieldIsInTheWay;
  Extend(lore.tags[Tag::kImmune], {"amulet of unchanging"});
  lore.tags[Tag::kNeverGreased] = {"worm tooth", "unicorn horn"};
  lore.fresh_charges["can of grease"] = {5, 25};
  lore.fresh_charges["crystal ball"] = {3, 7};
  lore.fresh_charges["bag of tricks"] = lore.fresh_charges["horn of plenty"] = {3, 20};
}

void ChangeHero(HeroRules& hero, Lore& lore) {
  hero.blessed_potion_gives_control = true;
  hero.vampire_case = VampireCase::kShapesAndBack;
  hero.horn = Horn::kCuresAfflictionsOnly;
  hero.prompt.aliases_are_whole_words = true;
  hero.prompt.refuses_unique_kin = true;
  hero.prompt.replaces_placeholders = true;
  hero.prompt.class_draws_are_choosy = true;
  hero.form.strength_has_racial_limit = true;
  hero.form.burst_cloak = BurstCloak::kDroppedButForWrappings;
  hero.form.headless_drop_eyewear = true;
  hero.form.cursed_weapons_stick = true;
  hero.capacity.least = 1;
  hero.time.monsters_hold_back_were_changes = true;
  hero.time.food_poisoning_can_pass = true;
  hero.time.natural_healing = NaturalHealing::kByChance;
  hero.time.breathless_sea_monsters_heal = true;
  hero.time.magical_breathing_energy = 2;
  hero.death.life_saving_heals = LifeSavingHeals::kBothBodiesUpToACap;

  hero.death.saving_ends_unchanging = true;
  hero.can_be_left_handed = true;
  hero.form.starts_hiding = false;
  hero.capacity.has_least_weights = true;
  hero.time.first_waking_turns = {3, 100};
  hero.time.restful_sleep_heals = true;
  hero.equipment.fedora = Fedora::kLuckyForArcheologists;
  hero.equipment.helm_confuses = true;
  hero.equipment.last_ring_frees_shifters = true;
  hero.equipment.corpse_let_go = CorpseLetGo::kIfStillExposed;
  hero.equipment.losing_resistant_suit_petrifies = true;
  hero.prayer.demons_pray_if = Alignment::kNeutral;
  hero.prayer.hurt_forms_are_healed = false;
  hero.prayer.blindness_needs_eyes = false;
  hero.meals.jelly_makes_queens = true;
  hero.meals.items_are_touched = true;
  hero.meals.hit_points_for_strength = {3, 6};
  hero.meals.resistances_can_pass = true;
  hero.death.touch_of_death = TouchOfDeath::kDrainsOrEndsForm;
  hero.breaking.needs_free_hand = true;
  hero.riding.fliers_fall_unhurt = true;

  Extend(lore.worn_powers[Power::kSlowDigestion],
         {"white dragon scales", "white dragon scale mail"});
  lore.tags[Tag::kTurnsTraps] = {"iron shoes", "kicking boots"};
  lore.worn_powers[Power::kSicknessResistance] = {"green dragon scales", "green dragon scale mail"};
  lore.worn_powers[Power::kStoningResistance] = {"yellow dragon scales",
                                                 "yellow dragon scale mail"};
  Extend(lore.species_powers[Power::kSicknessResistance], {"green dragon"});
  lore.traits[Trait::kStrongestOrc] = {"Uruk-hai", "orc-captain"};
  Extend(lore.traits[Trait::kCorpsePolymorphsHero], {"genetic engineer"});
  Extend(lore.were_families["werewolf"], {"winter wolf cub"});
  for (const Lore::Name name : {"human wererat", "human werejackal", "human werewolf"}) {
    lore.aliases.push_back({name, {name}});
  }
  lore.aliases.insert(lore.aliases.end(), {{"aligned priest", {"aligned cleric"}},
                                           {"high priest", {"high cleric"}},
                                           {"master-lich", {"master lich"}},
                                           {"masterlich", {"master lich"}},
                                           {"archlich", {"arch-lich"}},
                                           {"kirin", {"ki-rin"}},
                                           {"elf lady", {"elf-noble"}},
                                           {"elf noble", {"elf-noble"}},
                                           {"rat wererat", {"wererat"}},
                                           {"jackal werejackal", {"werejackal"}},
                                           {"wolf werewolf", {"werewolf"}}});
}

void ChangeMelee(MeleeRules& melee) {
  melee.second_weapon_can_shoot = false;
  melee.luck_counts_by_thirds = true;
  melee.strength_for_better_aim = 68;
  melee.least_base_for_skill = 1;
  melee.hands_share_strength = true;
  melee.engulfing_goes_by_size = true;
  melee.knocks_back = true;
  melee.wrapping_holds = false;
}

void ChangeMonsters(MonsterRules& monsters, Lore& lore) {
  monsters.nasties_step_down = true;
  monsters.vampires_may_draw_true_species = true;
  monsters.minimal_roll_is_raised = true;
  monsters.vampires_keep_their_sex = true;
  monsters.shifters_pause = true;
  monsters.life_saving_raises_maximum = true;
  monsters.revival = Revival::kAsItWasOrStronger;
  monsters.aggravation_doubles_depth = true;
  monsters.dressing.follows_changes = false;
  monsters.dressing.small_forms_take_cloaks = false;
  monsters.dressing.large_forms_take_cloaks = false;
  lore.traits[Trait::kCleric] = {"aligned cleric", "high cleric"};
  lore.traits[Trait::kKillingIsNoMurder] = {"human"};
  Extend(lore.traits[Trait::kRevivesAsZombie], {"aligned cleric"});
  Extend(lore.tags[Tag::kWornByMonsters], {"amulet of guarding"});
}

void ChangeBodies(BodyRules& bodies) {
  bodies.engineer = Engineer::kResistible;
  bodies.wrappings_fit_humanoids = true;
  bodies.iron_boots_turn_traps = true;
  bodies.protection_cancels_magic = true;
}

}  // namespace

Game NetHack50() {
  Game game = NetHack36();
  game.name = "nethack-5.0";
  game.version = "NetHack 5.0.0";
  ChangeItems(game.items, game.lore);
  ChangeHero(game.hero, game.lore);
  ChangeMonsters(game.monsters, game.lore);
  ChangeMelee(game.hero.melee);
  ChangeBodies(game.bodies);
  return game;
}

}  // namespace polyrules
