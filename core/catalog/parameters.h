#pragma once

#include <cstdint>

#include "core/catalog/object_type.h"
// The ways in which the games' rules differ. Every default is NetHack 3.6's.

namespace polyrules {

enum class RingEnchantment : uint8_t { kRunOrSmall, kRunOrLongRun, kEvenRun };
enum class ErosionKeptBy : uint8_t { kGear, kGearAndMagic, kEverything };
enum class StaysWielded : uint8_t { kIfWeapon, kUnlessShieldIsInTheWay, kAlways };
enum class RestoreAbility : uint8_t { kDoesNothing, kRepairs, kFixesHazyItems };

struct ItemRules {
  bool hiding_matters = true;
  bool changes_are_temporary = false;
  bool have_own_materials = false;
  bool contents_spill = false;
  bool boulders_rise = false;
  bool books_go_blank = true;
  bool figurines_are_harder = false;
  bool may_come_greased = false;
  bool food_stays_eaten = false;
  int spinach_one_in = 6;
  RingEnchantment ring_enchantment = RingEnchantment::kRunOrSmall;

  ErosionKeptBy erosion_kept_by = ErosionKeptBy::kGear;
  Materials burn = {Material::kNone,    Material::kWax,   Material::kVeggy,
                    Material::kFlesh,   Material::kPaper, Material::kCloth,
                    Material::kLeather, Material::kWood,  Material::kPlastic};
  Materials corrode_or_rot = {
      Material::kNone,  Material::kWax,     Material::kVeggy, Material::kFlesh, Material::kPaper,
      Material::kCloth, Material::kLeather, Material::kWood,  Material::kIron,  Material::kCopper};
  EnumSet<ObjectClass> glass_cracks;

  bool dipped_item_stays_worn = true;
  bool covered_items_can_be_dipped = false;
  bool dipped_water_is_lost = false;
  StaysWielded stays_wielded = StaysWielded::kIfWeapon;
  RestoreAbility restore_ability = RestoreAbility::kDoesNothing;
};

// The "what kind of monster?" prompt.
struct PromptRules {
  // It trims spaces, takes "the", "*", classes and the hero's own kind, and leads to the
  // lycanthrope's and the vampire's special cases.
  bool is_versatile = true;
  bool aliases_are_whole_words = false;
  bool refuses_unique_kin = false;
  bool replaces_placeholders = false;
  bool class_draws_are_choosy = false;  // Of the armour's dragon, and seldom from Gehennom.
  bool confirms_merging = false;
  bool can_be_cancelled = true;  // Otherwise cancelling uses a try.
};

enum class VampireCase : uint8_t { kShapes, kShapesAndBack, kBatAndBack, kBatThenNewSelf };
enum class BurstCloak : uint8_t { kDestroyed, kDroppedButForWrappings, kDropped };
enum class Retouching : uint8_t { kOnlyCorpses, kSilver, kHatedMetals };

struct FormRules {
  bool gender_may_always_flip = false;
  bool merged_mail_turns_to_scales = true;
  bool beast_has_hero_level = false;
  int bonus_hit_dice = 0;  // Each has as many sides as the hero has levels.
  bool strength_has_racial_limit = false;
  BurstCloak burst_cloak = BurstCloak::kDestroyed;
  bool artifact_suits_survive = false;
  bool headless_drop_eyewear = false;
  bool heads_decide_helmets = false;  // The headless drop them, and mind flayers take them off.
  bool cursed_weapons_stick = false;
  Retouching retouching = Retouching::kSilver;
  bool sea_monsters_lay_only_in_water = true;
  bool armed_hero_avoids_petrifiers = false;
};

struct CapacityRules {
  int factor = 25;
  int least = 0;
  int most = 1000;
  bool gauntlets_add_enchantment = false;
};

enum class NaturalHealing : uint8_t { kOnTheClock, kByChance };

struct TimeRules {
  int polymorphitis_one_in = 100;
  int were_change_one_in = 80;
  int were_change_at_night_one_in = 60;
  bool were_form_can_be_kept = true;
  bool monsters_hold_back_were_changes = false;
  bool stoning_and_sliming_end_each_other = true;
  int stoning_paralyses_at = 3;
  bool sliming_gives_the_form = true;
  bool unchanging_only_halts_sliming = false;
  bool food_poisoning_can_pass = false;
  NaturalHealing natural_healing = NaturalHealing::kOnTheClock;
  bool natural_body_heals_in_a_form = false;
  bool stress_stops_forms_healing = false;
  bool sea_monsters_always_suffer = false;
  bool breathless_sea_monsters_heal = false;
  int energy_clock = 38;  // 0 where energy returns by chance.
  bool stress_stops_energy = true;
  int magical_breathing_energy = 0;
};

enum class LifeSavingHeals : uint8_t { kBothBodies, kBothBodiesUpToACap, kNaturalBody };

struct DeathRules {
  LifeSavingHeals life_saving_heals = LifeSavingHeals::kBothBodies;
  int saved_nutrition = 900;
  bool saving_costs_peak_constitution = false;
  bool nonliving_can_be_saved = true;
  bool changing_back_hurts = false;
  bool unchanging_always_kills = false;
  bool sliming_can_be_permanent = false;
  bool has_reprieve = false;
  int touch_starts_stoning = 0;  // Turns left, or 0 where a touch kills at once.
};

enum class Horn : uint8_t { kCuresSeveral, kCuresAfflictionsOnly, kTriesOne };

struct HeroRules {
  bool has_youpoly = false;
  bool declining_ends_youpoly = false;
  bool has_polyinit = false;
  bool has_polymorph_attacks = false;
  bool blessed_potion_gives_control = false;
  int shock_below_constitution = 19;
  bool control_is_always_usable = false;
  bool natural_body_has_race_traits = false;
  bool bite_makes_body_were = false;
  bool only_were_bodies_become_new_self = false;
  bool hunger_drains_strength = false;  // For good, rather than while it lasts.
  bool new_self_scales_maxima = false;
  int new_self_sliming_turns = 10;
  bool unchanging_wastes_amulet_of_change = false;
  VampireCase vampire_case = VampireCase::kShapes;
  Horn horn = Horn::kCuresSeveral;
  PromptRules prompt;
  FormRules form;
  CapacityRules capacity;
  TimeRules time;
  DeathRules death;
};

enum class Revival : uint8_t { kAsItWas, kAsItWasOrStronger, kMostlyNew };

struct MonsterRules {
  bool changes_are_temporary = false;
  bool has_fallback = true;
  bool digestion_polymorphs = false;
  bool traps_are_used_up = false;
  bool self_used_trap_is_directed = false;

  int tries = 20;
  bool humans_are_acceptable = true;  // And a shifter's own true species.
  bool doppelgangers_prefer_humanoids = true;
  bool draws_are_capped = false;
  bool nasties_step_down = false;
  bool vampires_may_draw_true_species = false;

  bool hit_points_are_scaled = false;
  bool minimal_roll_is_raised = false;
  bool sex_flips_before_same_form_test = false;
  bool vampires_keep_their_sex = false;
  bool helmet_needs_head = false;  // Rather than hands.

  bool golems_heal = true;
  bool shifters_pause = false;
  bool tame_vampires_stay = false;

  bool life_saving_redraws_tameness = true;
  bool life_saving_raises_maximum = false;
  bool armor_gives_stoning_resistance = false;
  bool stoning_unmasks_sandestins = true;
  Revival revival = Revival::kAsItWas;
  bool revived_shun_hated_metals = false;
  bool revived_need_head_for_suit = false;

  bool ceiling_rounds_up = false;
  bool aggravation_doubles_depth = false;
  bool item_fallback_allows_uniques = false;
  bool new_shifters_suit_the_depth = false;
  bool new_monsters_are_hardier = false;

  int killing_pet_costs = 15;
  int killing_peaceful_costs = 5;
  int angering_costs = 1;
  int murder_costs_neutral_hero = 2;
};

enum class Engineer : uint8_t { kAbsent, kResistible, kIrresistible };

// Rules that hold for hero and monsters alike.
struct BodyRules {
  Engineer engineer = Engineer::kAbsent;
  bool hit_dice_go_by_size = false;
  bool wrappings_fit_humanoids = false;
  bool iron_boots_turn_traps = false;
  bool cursed_life_saving_may_fail = false;
  bool mithril_cancels_magic = false;
  bool protection_cancels_magic = false;
  bool scales_can_be_melded = false;
};

struct Parameters {
  ItemRules items;
  HeroRules hero;
  MonsterRules monsters;
  BodyRules bodies;
};

}  // namespace polyrules
