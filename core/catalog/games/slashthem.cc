#include "core/catalog/game.h"

namespace polyrules {
namespace {

void ChangeItems(ItemRules& items, Lore& lore) {
  items.spinach_one_in = 20;
  Extend(lore.tags[Tag::kForbidden],
         {"wand of acquirement", "scroll of wishing", "scroll of acquirement"});
  Extend(lore.treasures[Treasure::kWishes],
         {"wand of acquirement", "scroll of wishing", "scroll of acquirement"});
  Extend(lore.treasures[Treasure::kLifesaver], {"amulet of second chance"});
  Extend(lore.treasures[Treasure::kAscensionKit],
         {"amulet of magic resistance", "gauntlets of reflection", "flying boots"});
  Extend(lore.treasures[Treasure::kGenocide], {"scroll of mass murder"});
  lore.fresh_charges["bag of tricks"] = lore.fresh_charges["horn of plenty"] = {10, 34};
  lore.fresh_charges["chemistry set"] = {10, 19};
  lore.spare_look_materials[ObjectClass::kWand] |=
      {Material::kGemstone, Material::kBone, Material::kMineral, Material::kMetal};
  lore.meats.insert({{"ogre zombie", "ogre"},
                     {"ogre mummy", "ogre"},
                     {"drow zombie", "drow"},
                     {"drow mummy", "drow"},
                     {"troll zombie", "troll"},
                     {"nosferatu", "human"}});
}

void ChangeHero(HeroRules& hero, Lore& lore) {
  hero.declining_ends_youpoly = true;
  hero.has_polymorph_attacks = true;
  hero.bite_makes_body_were = false;
  hero.new_self_sliming_turns = 100;
  hero.form.bonus_hit_dice = 2;
  hero.form.heads_decide_helmets = true;
  hero.capacity.factor = 35;
  hero.capacity.most = 4000;
  hero.time.polymorphitis_one_in = 1000;
  hero.time.were_change_one_in = 1200;
  hero.time.were_change_at_night_one_in = 1000;
  hero.time.stoning_paralyses_at = 1;
  hero.death.touch_starts_stoning = 7;
  hero.has_sins = true;
  hero.hobbits_are_lucky = true;
  hero.time.first_waking_turns = {1, 1000};
  hero.time.most_waking_turns = 1000;
  hero.equipment.cursed_gems_weld = true;
  hero.prayer.lawful_rebuke_one_in = 2;
  hero.prayer.overlooks_cavemen = true;
  hero.meals.rot = Rot::kEightEffects;
  hero.meals.blessing_prevents_rot = true;
  hero.meals.gluttony_shames_knights = true;
  hero.meals.sliming_turns = 100;
  hero.meals.resistances_can_pass = true;
  hero.meals.passing_resistance_turns = {500, 1499};
  hero.meals.stone |= {Material::kBone, Material::kGlass};
  hero.meals.egg_nutrition = 100;
  hero.exercise.high_values_never_fall = false;
  hero.exercise.hunger_abuses = false;
  hero.exercise.spared_loss_one_in = 50;
  hero.exercise.turns_between_checks = {};
  hero.death.touch_of_death = TouchOfDeath::kDrainsALittle;
  hero.melee.least_base_for_skill = 1;
  hero.melee.digested_slime_turns = 50;
  hero.melee.demon_call_one_in = 23;
  hero.melee.deadly_poison_one_in = 100;
  hero.melee.brain_damage_one_in = 5;
  Extend(lore.natures[Nature::kMartialArtist], {"ninja"});
  Extend(lore.natures[Nature::kAmbidextrous], {"orc", "troll", "giant", "ogre"});

  lore.starting_sins = {{"convict", 16}};
  Extend(lore.natures[Nature::kCannibal], {"lunatic", "troll", "ogre", "ghoul"});

  lore.natures.insert({{Nature::kLunatic, {"lunatic"}},
                       {Nature::kConvict, {"convict"}},
                       {Nature::kNecromancer, {"necromancer"}},
                       {Nature::kPaladin, {"paladin"}},
                       {Nature::kTroll, {"troll"}},
                       {Nature::kIncantifier, {"incantifier"}},
                       {Nature::kClockwork, {"clockwork automaton"}}});
  lore.mage_dragons.insert({{"acid mage", "yellow dragon"}, {"electric mage", "blue dragon"}});
  lore.capacity_halves = {{"giant", 4}, {"ogre", 3}, {"troll", 3}};
  lore.traits[Trait::kMakesUnchanging] = {"bandersnatch"};
  lore.sickness_resistant_classes = "FLMWZ8";  // Ghosts are class 8 here.
}

void AddMoreRaces(Lore& lore) {
  Extend(lore.natures[Nature::kStartsLawful], {"jedi", "officer", "paladin"});
  Extend(lore.natures[Nature::kStartsChaotic],
         {"convict", "lunatic", "ninja", "ghoul", "illithid", "ogre", "troll"});
  using enum Trait;
  lore.race_likes.insert(
      {{"clockwork automaton", {kDwarf}}, {"ghoul", {kVampire, kGhoul}}, {"kobold", {kKobold}}});
  lore.race_hates.insert({{"clockwork automaton", {kOgre, kGnome}},
                          {"giant", {kGnome, kDwarf}},
                          {"incantifier", {kGnome, kOrc, kElf}},
                          {"kobold", {kHuman, kElf, kGnome, kDwarf}},
                          {"nymph", {kGnome, kOrc}},
                          {"ogre", {kHuman, kDwarf, kElf, kGnome, kHobbit}},
                          {"troll", {kElf, kHuman, kOrc}}});

  const std::map<Lore::Name, int> orcish = {
      {"orcish chain mail", 1}, {"orcish ring mail", 1}, {"orcish cloak", 1}, {"orcish helm", 1}};
  lore.own_armor = {{"dwarf",
                     {{"dwarvish mithril-coat", 1},
                      {"dwarvish cloak", 1},
                      {"dwarvish iron helm", 1},
                      {"dwarvish roundshield", 1}}},
                    {"elf",
                     {{"elven mithril-coat", 1},
                      {"elven cloak", 1},
                      {"elven leather helm", 1},
                      {"elven shield", 1}}},
                    {"drow", {{"dark elven mithril-coat", 1}}},
                    {"gnome", {{"gnomish suit", 2}, {"gnomish helm", 2}, {"gnomish boots", 2}}},
                    {"orc", orcish},
                    {"kobold", orcish},
                    {"lunatic", orcish}};
  lore.own_armor["orc"].insert({{"orcish shield", 1}, {"Uruk-hai shield", 1}});
}

void ChangePowers(Lore& lore) {
  lore.worn_powers[Power::kSicknessResistance] = {
      "golden dragon scales", "golden dragon scale mail", "ring of sickness resistance"};
  lore.worn_powers[Power::kStoningResistance] = {"stone dragon scales", "stone dragon scale mail"};
  lore.worn_powers[Power::kSlipperyFingers] = {"ring of disarming"};
  lore.worn_powers[Power::kEnergyRegeneration] = {"mana cloak"};
  Extend(lore.worn_powers[Power::kMagicResistance], {"amulet of magic resistance"});
  lore.magic_cancellation.insert({{"expensive suit", 2}, {"victorian underwear", 3}});
}

void ChangeMonsters(MonsterRules& monsters, Lore& lore) {
  monsters.helmet_needs_head = true;
  monsters.armor_gives_stoning_resistance = true;
  monsters.dressing.needs_head = true;
  monsters.dressing.ties_go_to_the_last = true;
  monsters.historic_statue_costs = 10;
  monsters.knights_enrage_dragons = true;
  monsters.killing_pet_costs = 50;
  monsters.killing_peaceful_costs = 15;
  monsters.angering_costs = 5;
  monsters.murder_costs_neutral_hero = 1;
  lore.traits[Trait::kIgnoresBeams] = {"bandersnatch"};
  lore.traits[Trait::kHoofed] = {"satyr"};
}

}  // namespace

Game SlashThem() {
  Game game = SlashEm();
  game.name = "slashthem";
  game.version = "SlashTHEM 0.9.7";
  ChangeItems(game.items, game.lore);
  ChangeHero(game.hero, game.lore);
  AddMoreRaces(game.lore);
  ChangePowers(game.lore);
  game.bodies.passives_grow_slowly = true;
  game.bodies.magic_resistance_cancels_magic = true;
  ChangeMonsters(game.monsters, game.lore);
  return game;
}

}  // namespace polyrules
