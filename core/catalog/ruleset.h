#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/catalog/artifact.h"
#include "core/catalog/game.h"
#include "core/catalog/known.h"
#include "core/catalog/names.h"
#include "core/chance/lottery.h"
#include "core/chance/mixed_lottery.h"

namespace polyrules {

template <typename T>
using ByClass = std::array<T, kObjectClassNames.size()>;

// What a new item of one class is drawn from.
struct TypeLottery {
  Lottery generated;  // By frequency.
  // What a polymorph gives: for a mundane item, and for a magical one.
  std::array<MixedLottery, 2> polymorphed;
};

// What objects and species are drawn from.
struct Lotteries {
  ByClass<TypeLottery> types;     // Gems have their own.
  std::vector<TypeLottery> gems;  // By how many valuable gems the depth leaves out.
  ByClass<Lottery> replacements;  // For forbidden results.
  Lottery worthless_glass;
  std::array<Lottery, kMaterialNames.size()> golems;

  // By frequency, the species that are generated at random, in order of difficulty. Those of
  // difficulty d hold the tickets from first_of_difficulty[d].
  Lottery random_monsters;
  std::vector<int> first_of_difficulty;
  Lottery by_class_name;  // By frequency, the species that naming a class can give.

  // One ticket for each species.
  Lottery ordinary;
  Lottery hero_forms;
  Lottery animals;
  Lottery nasties;
  Lottery player_monsters;
  Lottery beasts;
};

// A placeholder species, and the two that the prompt gives in its place.
struct StandIns {
  SpeciesId placeholder{};
  SpeciesId usual{};
  SpeciesId rarer{};
};

// A game's tables as typed rows, with its parameters and its lore resolved to ids. It never moves
// or changes once built, and rules ask it about parameters, never about its name.
struct Ruleset : Parameters {
  Ruleset() = default;
  Ruleset(const Ruleset&) = delete;
  Ruleset& operator=(const Ruleset&) = delete;

  const ObjectType& operator[](ObjectId id) const { return objects[Index(id)]; }
  const ObjectTraits& TraitsOf(ObjectId id) const { return traits[Index(id)]; }
  const Artifact& operator[](ArtifactId id) const { return artifacts[Index(id)]; }
  const Species& operator[](SpeciesId id) const { return species[Index(id)]; }

  bool CanHoldItems(ObjectId type) const {
    return (*this)[type].Is(Tag::kContainer) || type == known_objects.statue;
  }

  std::string_view name;
  std::string_view version;

  // Indexed by id, so the first of each is blank.
  std::vector<ObjectType> objects;
  std::array<ObjectTraits, kMostObjects> traits{};  // Copies, side by side.
  std::vector<Artifact> artifacts;
  std::vector<Species> species;
  std::vector<Role> roles;
  std::vector<Race> races;

  NameIndex<ObjectId> object_names;
  NameIndex<ArtifactId> artifact_names;  // With or without "The".
  NameIndex<SpeciesId> species_names;    // Unique names and gendered ones.
  NameIndex<const Role*> role_names;
  NameIndex<const Race*> race_names;

  KnownObjects known_objects{};
  KnownSpecies known_species{};
  Lotteries lotteries;
  std::vector<Powers> melded_powers;      // By the ObjectId of the scales.
  ByClass<Materials> shuffled_materials;  // That a look of the class can have.
  std::vector<StandIns> stand_ins;
  std::vector<std::pair<std::string, SpeciesId>> aliases;  // In lower case.
  std::vector<std::pair<char, std::string_view>> class_descriptions;

  // Names in the lore that this game lacks. A name that every game lacks is a misspelling.
  std::vector<std::string_view> skipped_lore;
};

// The default comes first.
std::span<const std::string_view> RulesetNames();

// Null if there is none of that name. A ruleset is built when first asked for, on any thread.
const Ruleset* FindRuleset(std::string_view name);

}  // namespace polyrules
