#include <vector>

#include "core/catalog/game.h"

namespace polyrules {
namespace {

void AddMaterialMixes(Lore& lore) {
  using enum Material;
  constexpr Material kBase = kNone;
  lore.material_mixes = {
      {"metal",
       {{kBase, 75},
        {kIron, 6},
        {kWood, 6},
        {kCopper, 5},
        {kSilver, 2},
        {kMithril, 1},
        {kGold, 1},
        {kBone, 1},
        {kGlass, 1},
        {kPlatinum, 1},
        {kPlastic, 1}}},
      {"wood", {{kWood, 80}, {kMineral, 10}, {kIron, 5}, {kBone, 3}, {kCopper, 1}, {kSilver, 1}}},
      {"cloth", {{kCloth, 80}, {kLeather, 10}, {kPlastic, 7}, {kPaper, 3}}},
      {"leather", {{kLeather, 76}, {kCloth, 17}, {kPlastic, 7}}},
      {"dwarvish",
       {{kIron, 85}, {kMithril, 10}, {kCopper, 2}, {kSilver, 1}, {kGold, 1}, {kPlatinum, 1}}},
      {"orcish", {{kBase, 60}, {kIron, 20}, {kBone, 8}, {kWood, 7}, {kMineral, 5}}},
      {"elven", {{kBase, 60}, {kWood, 20}, {kCopper, 10}, {kMithril, 5}, {kSilver, 3}, {kGold, 2}}},
      {"elven helm", {{kLeather, 70}, {kCopper, 20}, {kWood, 10}}},
      {"bow",
       {{kWood, 75},
        {kIron, 7},
        {kMithril, 5},
        {kCopper, 4},
        {kBone, 4},
        {kSilver, 2},
        {kPlastic, 2},
        {kGold, 1}}},
      {"polished",
       {{kSilver, 30},
        {kCopper, 22},
        {kGold, 12},
        {kIron, 12},
        {kGlass, 10},
        {kMithril, 7},
        {kMetal, 5},
        {kPlatinum, 2}}},
      {"ringing",
       {{kBase, 55},
        {kCopper, 25},
        {kSilver, 6},
        {kIron, 5},
        {kMithril, 5},
        {kGold, 3},
        {kPlatinum, 1}}},
      {"horn", {{kBone, 70}, {kCopper, 10}, {kMithril, 8}, {kWood, 5}, {kSilver, 5}, {kGold, 2}}},
      {"statue", {{kMineral, 95}, {kCopper, 4}, {kGold, 1}}},
      {"figurine",
       {{kMineral, 40},
        {kWood, 30},
        {kBone, 10},
        {kPlastic, 5},
        {kGlass, 5},
        {kMetal, 5},
        {kCopper, 4},
        {kGold, 1}}},
  };
}

void ChangeItems(ItemRules& items, Lore& lore) {
  items.have_own_materials = true;
  items.cursed_wand_explodes_one_in = 30;
  items.contents_spill = true;
  items.ring_enchantment = RingEnchantment::kEvenRun;
  items.erosion_kept_by = ErosionKeptBy::kGearAndMagic;
  items.burn.Add(Material::kBone);
  items.corrode_or_rot.Add(Material::kSilver);
  items.glass_cracks.Add(ObjectClass::kWeapon);
  items.restore_ability = RestoreAbility::kRepairs;
  AddMaterialMixes(lore);
  lore.tags[Tag::kSturdy] = {"pick-axe", "grappling hook"};
  lore.fresh_charges["crystal ball"] = {1, 25};
  lore.fresh_fuel["lantern"] = lore.fresh_fuel["brass lantern"];
  lore.spare_look_materials[ObjectClass::kWand].Add(Material::kGold);
}

void AddNutrition(Lore& lore) {
  lore.nutrition = {{"tripe ration", 200},
                    {"meatball", 5},
                    {"meat stick", 5},
                    {"meat ring", 5},
                    {"enormous meatball", 2000},
                    {"kelp frond", 30},
                    {"eucalyptus leaf", 1},
                    {"apple", 50},
                    {"orange", 80},
                    {"pear", 50},
                    {"melon", 100},
                    {"banana", 80},
                    {"carrot", 50},
                    {"sprig of wolfsbane", 40},
                    {"clove of garlic", 40},
                    {"slime mold", 250},
                    {"lump of royal jelly", 200},
                    {"cream pie", 100},
                    {"candy bar", 100},
                    {"fortune cookie", 40},
                    {"pancake", 200},
                    {"lembas wafer", 800},
                    {"cram ration", 600},
                    {"food ration", 800},
                    {"K-ration", 400},
                    {"C-ration", 300}};
}

void ChangeHero(HeroRules& hero, Lore& lore) {
  hero.has_polyinit = true;
  hero.unchanging_wastes_amulet_of_change = true;
  hero.prompt.can_be_cancelled = false;
  hero.prompt.confirms_merging = true;
  hero.form.burst_cloak = BurstCloak::kDropped;
  hero.form.retouching = Retouching::kHatedMetals;
  hero.time.energy_clock = 0;
  hero.time.unchanging_only_halts_sliming = true;
  hero.death.saving_costs_peak_constitution = true;
  hero.death.nonliving_can_be_saved = false;
  hero.death.unchanging_always_kills = true;
  hero.death.sliming_can_be_permanent = true;
  hero.death.has_reprieve = true;
  hero.death.saving_ends_unchanging = false;
  hero.amulet_brings_adversity = true;
  hero.form.cursed_gold_sticks = true;
  hero.capacity.worn_armor_is_lighter = true;
  hero.time.wielded_horn_cures = true;
  hero.equipment.searing_is_physical = false;
  hero.equipment.bared_hands_touch_weapon = true;
  hero.prayer.weakness_comes_later = true;
  hero.meals.cursed_jewellery_is_rotten = false;
  hero.meals.mimics_break_conduct = false;
  hero.meals.telepathy_out_of = 20;
  hero.meals.magic_conveys_energy = true;
  hero.meals.invisibility_passes = true;
  hero.death.angels_ignore_touch_of_death = true;
  hero.melee.strength_for_better_aim = 69;
  hero.melee.deadly_poison_one_in = 0;
  hero.breaking.erodeproof_wands_hold = true;
  hero.riding.unchanging_spares_steed = false;

  AddNutrition(lore);
  lore.traits[Trait::kStinks] = {"hezrou"};
  lore.traits[Trait::kCannotVomit] = {"pony",      "horse",     "warhorse", "sewer rat",
                                      "giant rat", "rabid rat", "wererat"};

  Extend(lore.tags[Tag::kFitsHobbits], {"elven ring mail"});
  for (const Power power : {Power::kSicknessResistance, Power::kStoningResistance}) {
    lore.melded_powers.insert(lore.worn_powers.extract(power));
  }
  lore.worn_powers[Power::kSlowDigestion] = {"ring of slow digestion"};
  lore.melded_powers[Power::kSlowDigestion] = {"white dragon scales"};
  std::erase_if(lore.class_descriptions,
                [](const auto& entry) { return entry.first == kGhostClass; });
  for (auto& [symbol, description] : lore.class_descriptions) {
    if (symbol == 'Q') description = "elf";
    if (symbol == 'U') description = "aberration";
    if (symbol == '@') description = "human";
  }
}

void ChangeMonsters(MonsterRules& monsters, Lore& lore) {
  monsters.traps_are_used_up = true;
  monsters.self_used_trap_is_directed = true;
  monsters.draws_are_capped = true;
  monsters.shifters_pause = false;
  monsters.tame_vampires_stay = true;
  monsters.dressing.shuns_hated_metals = true;
  monsters.chaotics_anger_freely = true;
  Extend(lore.tags[Tag::kWornByMonsters], {"amulet of ESP"});
}

}  // namespace

Game XNetHack() {
  Game game = NetHack50();
  game.name = "xnethack";
  game.version = "xNetHack 9.1";
  ChangeItems(game.items, game.lore);
  ChangeHero(game.hero, game.lore);
  ChangeMonsters(game.monsters, game.lore);
  game.bodies.hit_dice_go_by_size = true;
  game.bodies.iron_boots_turn_traps = false;
  game.bodies.cursed_life_saving_may_fail = true;
  game.bodies.scales_can_be_melded = true;
  game.lore.magic_cancellation["jacket"] = 0;
  return game;
}

}  // namespace polyrules
