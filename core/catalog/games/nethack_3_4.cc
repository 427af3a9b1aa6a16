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
}

void ChangeLore(Lore& lore) {
  lore.traits.erase(Trait::kNeverChanges);
  lore.traits.erase(Trait::kRevivesAsZombie);
  lore.traits.erase(Trait::kLaysNoEggs);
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
  ChangeMonsters(game.monsters);
  ChangeLore(game.lore);
  return game;
}

}  // namespace polyrules
