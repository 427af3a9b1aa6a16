#include "core/catalog/game.h"

namespace polyrules {
namespace {

void ChangeItems(ItemRules& items, Lore& lore) {
  items.spinach_one_in = 20;
  Extend(lore.tags[Tag::kForbidden],
         {"wand of acquirement", "scroll of wishing", "scroll of acquirement"});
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

  lore.natures.insert({{Nature::kLunatic, {"lunatic"}},
                       {Nature::kCaveman, {"caveman"}},
                       {Nature::kTroll, {"troll"}},
                       {Nature::kIncantifier, {"incantifier"}},
                       {Nature::kClockwork, {"clockwork automaton"}}});
  lore.mage_dragons.insert({{"acid mage", "yellow dragon"}, {"electric mage", "blue dragon"}});
  lore.capacity_halves = {{"giant", 4}, {"ogre", 3}, {"troll", 3}};
  lore.traits[Trait::kMakesUnchanging] = {"bandersnatch"};
  lore.sickness_resistant_classes = "FLMWZ8";  // Ghosts are class 8 here.
}

void ChangePowers(Lore& lore) {
  lore.worn_powers[Power::kSicknessResistance] = {
      "golden dragon scales", "golden dragon scale mail", "ring of sickness resistance"};
  lore.worn_powers[Power::kStoningResistance] = {"stone dragon scales", "stone dragon scale mail"};
  lore.worn_powers[Power::kSlipperyFingers] = {"ring of disarming"};
  lore.worn_powers[Power::kEnergyEveryTurn] = {"mana cloak"};
  Extend(lore.worn_powers[Power::kMagicResistance], {"amulet of magic resistance"});
  lore.magic_cancellation.insert({{"expensive suit", 2}, {"victorian underwear", 3}});
}

void ChangeMonsters(MonsterRules& monsters, Lore& lore) {
  monsters.helmet_needs_head = true;
  monsters.armor_gives_stoning_resistance = true;
  monsters.revived_need_head_for_suit = true;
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
  ChangePowers(game.lore);
  ChangeMonsters(game.monsters, game.lore);
  return game;
}

}  // namespace polyrules
