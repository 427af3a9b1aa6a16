#pragma once

#include "core/catalog/enums.h"

namespace polyrules {

// The objects that a rule singles out; kNone in a game that lacks one.
struct KnownObjects {
  ObjectId amulet_of_change, amulet_of_guarding, amulet_of_life_saving, amulet_of_second_chance,
      amulet_of_strangulation, amulet_of_unchanging, amulet_versus_stone;
  ObjectId ring_of_carrying, ring_of_protection;
  ObjectId dunce_cap, gauntlets_of_power, iron_shoes, kicking_boots, low_boots, mummy_wrapping,
      robe_of_weakness;
  ObjectId bag_of_holding, candelabrum, figurine, magic_lamp, magic_marker, oil_lamp, tin_opener;
  ObjectId corpse, egg, tin;
  ObjectId boulder, healthstone, loadstone, luckstone, rock, statue;
  ObjectId blank_book, potion_of_polymorph, potion_of_water, scroll_of_mail, wand_of_cancellation;
  ObjectId amulet_of_yendor, amulet_of_esp;
  ObjectId ring_of_free_action, ring_of_increase_accuracy, ring_of_increase_damage,
      ring_of_slow_digestion;
  ObjectId fedora, fumble_boots, gauntlets_of_fumbling, helm_of_opposite_alignment, plasteel_helm,
      poisonous_cloak, speed_boots, victorian_underwear;
  ObjectId crysknife, unicorn_horn, worm_tooth;
  ObjectId eucalyptus_leaf, royal_jelly;
  ObjectId saddle, wand_of_polymorph;
  ObjectId potion_of_restore_ability, scroll_of_identify, spellbook_of_identify, touchstone;
};

// The species that a rule singles out; kNone in a game that lacks one.
struct KnownSpecies {
  SpeciesId chameleon, doppelganger, sandestin;
  SpeciesId fog_cloud, vampire, vampire_bat, vampire_lord, vlad, wolf;
  SpeciesId glass_golem, stone_golem, skeleton;
  SpeciesId amorous_demon, incubus, succubus;
  SpeciesId crocodile, gargoyle, killer_bee, scorpion, scorpius;
  SpeciesId acid_blob, archon, cockatrice, green_slime, hobbit, human, human_zombie, jabberwock,
      long_worm, medusa, rust_monster, shopkeeper, werewolf, wizard_of_yendor;
  SpeciesId flesh_golem, genetic_engineer, lizard, newt, otyugh, queen_bee;
  SpeciesId horse, marilith, rope_golem;
};

}  // namespace polyrules
