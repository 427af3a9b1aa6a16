#include "core/catalog/game.h"

namespace polyrules {
namespace {

void ChangeItems(ItemRules& items, Lore& lore) {
  items.changes_are_temporary = true;
  items.food_stays_eaten = true;
  items.wand_charges = {8, 12};
  items.cursed_wand_explodes_one_in = 5;
  items.explodes_as_if_broken = true;
  items.ring_enchantment = RingEnchantment::kRunOrLongRun;
  items.dipped_item_stays_worn = true;
  items.dipped_water_is_lost = true;
  items.restore_ability = RestoreAbility::kFixesHazyItems;

  lore.tags[Tag::kNeverChanges] = {"amulet of unchanging"};
  Extend(lore.treasures[Treasure::kLifesaver],
         {"amulet versus stone", "potion of invulnerability"});
  Extend(lore.treasures[Treasure::kAscensionKit],
         {"amulet of drain resistance", "robe of power", "robe of protection", "healthstone",
          "magic candle"});
  Extend(lore.treasures[Treasure::kImprovement],
         {"spellbook of enchant armor", "spellbook of enchant weapon"});
  lore.price_factors = {{"barbarian", 3}, {"rogue", 2}, {"samurai", 2}};
  lore.tags[Tag::kNeverHazy] = {"land mine", "beartrap"};
  Extend(lore.tags[Tag::kLightSource], {"magic candle"});
  lore.fresh_charges["can of grease"] = {10, 34};
  lore.fresh_charges["crystal ball"] = {3, 12};
  lore.fresh_charges["bag of tricks"] = lore.fresh_charges["horn of plenty"] = {10, 29};
  for (const Lore::Name name :
       {"magic flute", "magic harp", "frost horn", "fire horn", "drum of earthquake"}) {
    lore.fresh_charges[name] = {10, 14};
  }
  lore.fresh_fuel["torch"] = {600, 899};
  for (const Lore::Name name :
       {"green lightsaber", "blue lightsaber", "red lightsaber", "red double lightsaber"}) {
    lore.fresh_fuel[name] = {1000, 1499};
  }
  lore.golems[Material::kWax] = {"wax golem"};
  lore.golems[Material::kPlastic] = {"plastic golem"};
  lore.meats.insert({{"vampire mage", "human"}, {"troll mummy", "troll"}});
}

void ChangeHero(HeroRules& hero, Lore& lore) {
  hero.has_youpoly = true;
  hero.shock_below_constitution = 11;
  hero.natural_body_has_race_traits = true;
  hero.bite_makes_body_were = true;
  hero.vampire_case = VampireCase::kBatThenNewSelf;
  hero.horn = Horn::kTriesOne;
  hero.form.beast_has_hero_level = true;
  hero.form.artifact_suits_survive = true;
  hero.capacity.gauntlets_add_enchantment = true;
  hero.time.energy_clock = 45;
  hero.time.stress_stops_energy = false;
  hero.death.changing_back_hurts = true;
  hero.equipment.blast_dice = 8;
  hero.equipment.resisted_blast_dice = 6;
  hero.equipment.lesser_blast_sides = 6;
  hero.equipment.fedora = Fedora::kLuckItem;
  hero.equipment.losing_flight_is_landing = true;
  hero.equipment.agility_improves_armor_class = true;
  hero.prayer.low_energy_is_trouble = true;
  hero.meals.cannibals_feel_it = true;
  hero.meals.passing_out_is_remembered = true;
  hero.meals.giant_strength_one_in = 4;
  hero.exercise.checks_change_forms = false;
  hero.exercise.turns_between_checks = {2000, 3999};
  hero.riding.new_steed_may_petrify = true;
  lore.blast_divisors.erase("monk");
  lore.blast_divisors.insert({{"flame mage", 5}, {"ice mage", 5}, {"necromancer", 5}});

  lore.tags[Tag::kLightRobe] = {"robe", "robe of protection", "robe of power", "robe of weakness"};
  Extend(lore.natures[Nature::kCannibal], {"lycanthrope", "vampire"});

  Extend(lore.enchantment_adds_to[Attribute::kInt], {"ring of gain intelligence"});
  Extend(lore.enchantment_adds_to[Attribute::kWis], {"ring of gain wisdom"});
  Extend(lore.traits[Trait::kCorpsePolymorphsHero], {"genetic engineer"});
  lore.natures.insert({{Nature::kUndeadSlayer, {"undead slayer"}},
                       {Nature::kDoppelganger, {"doppelganger"}},
                       {Nature::kLycanthrope, {"lycanthrope"}}});
  lore.mage_dragons = {{"flame mage", "red dragon"}, {"ice mage", "white dragon"}};
  lore.aliases.insert(lore.aliases.end(), {{"mindflayer", {"mind flayer"}},
                                           {"master mindflayer", {"master mind flayer"}},
                                           {"giant lice", {"giant louse"}}});
}

void AddRaces(Lore& lore) {
  Extend(lore.natures[Nature::kStartsLawful], {"yeoman"});
  lore.natures[Nature::kStartsChaotic] = {"necromancer", "rogue", "drow",
                                          "lycanthrope", "orc",   "vampire"};
  using enum Trait;
  lore.race_likes.insert({{"drow", {kElf}}, {"hobbit", {kHobbit}}, {"doppelganger", {kWere}}});
  lore.race_hates.insert({{"drow", {kOrc}},
                          {"hobbit", {kGnome, kOrc}},
                          {"doppelganger", {kElf, kGnome, kDwarf}},
                          {"lycanthrope", {kElf, kGnome, kDwarf}},
                          {"vampire", {kElf, kGnome, kHobbit, kDwarf, kOrc}}});
  for (const Lore::Name race : {"gnome", "orc"}) lore.race_hates[race].push_back(kHobbit);
}

void ChangeMelee(MeleeRules& melee, Lore& lore) {
  melee.blows = Blows::kEveryClaw;
  melee.second_weapon = SecondWeapon::kHasItsOwnAttacks;
  melee.second_weapon_can_be_anything = true;
  melee.armed_hero_avoids_petrifiers = true;
  melee.attributes_count_steeply = true;
  melee.martial_arts_need_freedom = true;
  melee.edges_suit_targets = true;
  melee.gazes_are_attacks = true;
  melee.sleep_needs_bare_touch = true;
  melee.draining_energy_hurts = true;
  melee.golems_resist_draining = true;
  lore.natures[Nature::kAmbidextrous] = {"human", "dwarf"};
}

}  // namespace

Game SlashEm() {
  Game game = NetHack34();
  game.name = "slashem";
  game.version = "SLASH'EM 0.0.7E7F2";
  ChangeItems(game.items, game.lore);
  ChangeHero(game.hero, game.lore);
  AddRaces(game.lore);
  ChangeMelee(game.hero.melee, game.lore);
  game.bodies.engineer = Engineer::kIrresistible;
  game.monsters.changes_are_temporary = true;
  game.monsters.dressing.ties_go_to_the_last = false;
  game.monsters.golems_heal = false;
  game.monsters.ceiling_rounds_up = true;
  game.monsters.new_monsters_are_hardier = true;
  return game;
}

}  // namespace polyrules
