#pragma once

#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/catalog/artifact.h"
#include "core/catalog/object_type.h"
#include "core/catalog/origin.h"
#include "core/catalog/parameters.h"
#include "core/catalog/species.h"

namespace polyrules {

// The text of a game's tables.
struct Tables {
  std::string_view objects;
  std::string_view artifacts;
  std::string_view species;
  std::string_view roles;
  std::string_view races;
  std::string_view artifact_properties;
  std::string_view armor;
  std::string_view abilities;
  std::string_view weapons;
};

// Those of core/catalog/tables/FOLDER, which are compiled in.
Tables CompiledTables(std::string_view folder);

// Facts about particular objects and species that the tables lack. A name that a game doesn't
// have is skipped, so a game can inherit its parent's lore whole.
struct Lore {
  using Name = std::string_view;
  using Names = std::vector<Name>;

  std::map<Tag, Names> tags;
  std::map<Treasure, Names> treasures;  // Dragon armour needn't be listed.
  std::map<Power, Names> worn_powers;
  std::map<Power, Names> melded_powers;  // Of scales, only while melded onto a suit.
  std::map<Attribute, Names> enchantment_adds_to;
  std::map<Name, Range> fresh_charges;
  std::map<Name, Range> fresh_fuel;
  std::map<Name, int> fuel_per_price;
  // Where a type is not listed it has that of its slot, but dragon armour has none.
  std::map<Name, int> magic_cancellation;
  std::map<Slot, int> slot_cancellation;
  // Material::kNone stands for the type's base material.
  std::map<Name, std::vector<std::pair<Material, int>>> material_mixes;
  std::map<ObjectClass, Materials> spare_look_materials;
  std::map<Material, Names> golems;
  std::map<Name, int> nutrition;  // Of food, in a game where a god looks into the pack.
  // What a piece adds to the armour class of each race or role that makes it.
  std::map<Name, std::map<Name, int>> own_armor;
  std::map<ArtifactQuirk, Names> artifact_quirks;

  std::map<Trait, Names> traits;
  std::map<Power, Names> species_powers;
  std::string_view sickness_resistant_classes;
  std::map<Name, Name> meats;
  std::map<Name, Names> were_families;

  std::map<Nature, Names> natures;
  std::map<Name, Name> mage_dragons;
  std::map<Name, int> capacity_halves;
  std::map<Name, int> starting_sins;  // By role, as are the next two.
  std::map<Name, int> price_factors;
  std::map<Name, int> blast_divisors;
  std::map<Name, std::vector<Trait>> race_likes;
  std::map<Name, std::vector<Trait>> race_hates;

  // What the prompt understands. An alias means the first of its species that the game has.
  std::vector<std::pair<Name, Names>> aliases;
  std::vector<std::pair<char, Name>> class_descriptions;
};

// Everything that defines a ruleset. Each file of games/ fills it in as "its parent, except...".
struct Game : Parameters {
  std::string_view name;
  std::string_view version;
  Lore lore;
};

Game NetHack36();
Game NetHack34();
Game NetHack50();
Game XNetHack();
Game SlashEm();
Game SlashThem();

// Adds to a list of the lore.
inline void Extend(Lore::Names& names, const Lore::Names& more) {
  names.insert(names.end(), more.begin(), more.end());
}

}  // namespace polyrules
