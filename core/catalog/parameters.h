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
  Range wand_charges = {4, 8};  // Of a wand of polymorph, as it is found.
  int cursed_wand_explodes_one_in = 100;
  bool explodes_as_if_broken = false;  // Otherwise it does d6 for each charge, and one more.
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
  bool decides_strangling = true;  // Some forms escape it, and any other change restarts it.
  bool starts_hiding = true;
  bool cursed_gold_sticks = false;
  bool taking_abuses_constitution = true;
};

struct CapacityRules {
  int factor = 25;
  int least = 0;
  int most = 1000;
  bool gauntlets_add_enchantment = false;
  bool has_least_weights = false;
  bool worn_armor_is_lighter = false;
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
  Range first_waking_turns{1, 100};  // With restful sleep.
  int most_waking_turns = 100;
  bool restful_sleep_heals = false;
  bool wielded_horn_cures = false;
};

enum class TouchOfDeath : uint8_t { kKills, kDrainsOrEndsForm, kDrainsALittle };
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
  bool saving_ends_unchanging = false;  // The intrinsic.
  int touch_starts_stoning = 0;         // Turns left, or 0 where a touch kills at once.
  TouchOfDeath touch_of_death = TouchOfDeath::kKills;
  bool angels_ignore_touch_of_death = false;
};

enum class Fedora : uint8_t { kPlain, kLuckItem, kLuckyForArcheologists };

// When a hero stops wielding a petrifying corpse, as the gloves come off.
enum class CorpseLetGo : uint8_t { kIfExposed, kIfStillExposed, kAlways };

struct EquipmentRules {
  int blast_dice = 4;
  int resisted_blast_dice = 2;
  int lesser_blast_sides = 4;             // Of an artifact with no will of its own.
  bool glancing_harm_is_physical = true;  // A flask's, and that of drying out.
  bool searing_is_physical = true;
  Fedora fedora = Fedora::kPlain;
  bool helm_resets_record = true;
  bool helm_side_is_fixed = true;  // For each helm, rather than drawn as it goes on.
  bool helm_confuses = false;
  bool cursed_gems_weld = false;
  bool last_ring_frees_shifters = false;  // Rather than any ring of protection from them.
  CorpseLetGo corpse_let_go = CorpseLetGo::kIfExposed;
  bool bared_hands_touch_weapon = false;
  bool losing_resistant_suit_petrifies = false;
  bool fliers_land = false;
  bool losing_flight_is_landing = false;
  bool agility_improves_armor_class = false;
};

struct PrayerRules {
  Alignment demons_pray_if = Alignment::kChaotic;
  int lawful_rebuke_one_in = 1;
  bool luck_counts_by_thirds = true;  // For a hero with a record of 0.
  bool low_hit_points_go_by_level = true;
  bool hurt_forms_are_healed = true;  // Otherwise only if the hero is unchanging.
  bool weakness_comes_later = false;  // And food in the pack counts against it.
  bool opposite_helm_stays_cursed = true;
  bool blindness_needs_eyes = true;
  bool low_energy_is_trouble = false;
  bool overlooks_cavemen = false;
};

enum class Rot : uint8_t { kThreeEffects, kEightEffects };

struct MealRules {
  Rot rot = Rot::kThreeEffects;
  bool blessing_prevents_rot = false;
  bool cursed_jewellery_is_rotten = true;
  bool jelly_can_be_rotten = false;
  bool jelly_makes_queens = false;
  bool items_are_touched = false;
  bool mimics_break_conduct = true;
  bool form_has_kin = true;
  bool cannibals_feel_it = false;  // In their alignment record.
  bool gluttony_shames_knights = false;
  bool passing_out_is_remembered = false;  // In what the hero has eaten.
  bool ghosts_resist_slime = true;
  int sliming_turns = 10;
  Range hit_points_for_strength{6, 6};  // For each point that would go below 3.
  int giant_strength_one_in = 0;      // Apart from the gift; or 0 where it is a candidate for that.
  bool resistances_can_pass = false;  // Those to acid and stoning are candidates, for a while.
  Range passing_resistance_turns;     // If it has none, 3d6.
  int telepathy_out_of = 1;
  bool magic_conveys_energy = false;
  bool invisibility_passes = false;
  Materials stone = {Material::kMineral, Material::kGemstone};
  int egg_nutrition = 80;
};

struct ExerciseRules {
  bool checks_change_forms = false;
  bool high_values_never_fall = false;
  bool hunger_abuses = true;
  int spared_loss_one_in = 0;
  Range turns_between_checks{800, 999};  // If it has none, they go by the level.
};

// Which claws, touches and spells are made as blows.
enum class Blows : uint8_t { kUntilOneIsTried, kFirstAttack, kEveryClaw };
enum class SecondWeapon : uint8_t { kTakesTurns, kAddsItsDamage, kHasItsOwnAttacks };

struct MeleeRules {
  Blows blows = Blows::kUntilOneIsTried;
  SecondWeapon second_weapon = SecondWeapon::kTakesTurns;
  bool second_weapon_can_shoot = true;
  bool second_weapon_can_be_anything = false;  // An artifact, or an empty hand.
  bool armed_hero_avoids_petrifiers = false;

  // Aim.
  bool skill_aids_bare_limbs = true;
  bool helplessness_aids_aim = true;
  bool luck_counts_by_thirds = false;
  bool attributes_count_steeply = false;
  int strength_for_better_aim = 69;

  // Blows.
  bool martial_arts_need_freedom = false;  // And gloves add their enchantment to a fist.
  bool edges_suit_targets = false;
  bool clumsy_silver_sears = true;
  int least_base_for_skill = 2;
  bool hands_share_strength = false;

  // The other attacks.
  bool limbs_count_as_weapons = true;  // Thick hide softens them, and rings add to them.
  bool rope_golem_hugs_with_hands = true;
  bool engulfing_goes_by_size = false;
  bool engulfing_drains_energy = false;
  bool digesting_medusa_petrifies = true;
  bool brains_can_be_fatal = true;  // Medusa's and a Rider's.
  int digested_slime_turns = 5;
  bool gazes_are_attacks = false;
  bool knocks_back = false;
  bool wrapping_holds = true;
  bool sleep_needs_bare_touch = false;
  bool draining_energy_hurts = false;
  bool golems_resist_draining = false;
  int demon_call_one_in = 13;
  int deadly_poison_one_in = 10;  // 0 for never.
  int brain_damage_one_in = 1;
};

struct WandBreakingRules {
  bool wand_is_touched = true;
  bool needs_free_hand = false;
  bool erodeproof_wands_hold = false;
  bool empty_wands_may_work = true;
  bool resisted_blast_rounds_up = true;
  bool hero_changes_before_pile = false;
};

struct RidingRules {
  bool new_steed_may_petrify = false;
  bool fliers_fall_unhurt = false;
  bool unchanging_spares_steed = true;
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
  bool horn_cures_stunned_forms = false;
  bool has_sins = false;
  bool hobbits_are_lucky = false;
  bool amulet_brings_adversity = false;
  bool can_be_left_handed = false;
  PromptRules prompt;
  FormRules form;
  CapacityRules capacity;
  TimeRules time;
  DeathRules death;
  EquipmentRules equipment;
  PrayerRules prayer;
  MealRules meals;
  ExerciseRules exercise;
  MeleeRules melee;
  WandBreakingRules breaking;
  RidingRules riding;
};

enum class Revival : uint8_t { kAsItWas, kAsItWasOrStronger, kMostlyNew };

struct DressingRules {
  bool follows_changes = true;
  bool shirt_goes_under_suit = false;
  bool small_forms_take_cloaks = true;
  bool large_forms_take_cloaks = true;
  bool ties_go_to_the_last = false;
  bool shuns_hated_metals = false;
  bool needs_head = false;  // For a helmet or suit.
};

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
  bool stone_golems_leave_statues = true;
  int historic_statue_costs = 1;

  bool ceiling_rounds_up = false;
  bool aggravation_doubles_depth = false;
  bool item_fallback_allows_uniques = false;
  bool new_shifters_suit_the_depth = false;
  bool new_monsters_are_hardier = false;

  int killing_pet_costs = 15;
  int killing_peaceful_costs = 5;
  int angering_costs = 1;
  int murder_costs_neutral_hero = 2;
  bool potions_anger_the_dead = false;
  bool chaotics_anger_freely = false;
  bool knights_enrage_dragons = false;
  DressingRules dressing;
};

enum class Engineer : uint8_t { kAbsent, kResistible, kIrresistible };

// Rules that hold for hero and monsters alike.
struct BodyRules {
  Engineer engineer = Engineer::kAbsent;
  bool hit_dice_go_by_size = false;
  bool wrappings_fit_humanoids = false;
  bool iron_boots_turn_traps = false;
  bool cursed_life_saving_may_fail = false;
  bool mithril_cancels_magic = true;
  bool negation_goes_by_tenths = true;  // And a minion has a point without armour.
  bool magic_resistance_cancels_magic = false;
  bool protection_cancels_magic = false;
  bool scales_can_be_melded = false;
  bool passives_grow_slowly = false;  // And a form that is big enough seldom splits.
};

struct Parameters {
  ItemRules items;
  HeroRules hero;
  MonsterRules monsters;
  BodyRules bodies;
};

}  // namespace polyrules
