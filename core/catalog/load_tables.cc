#include <algorithm>
#include <cassert>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/catalog/load.h"
#include "core/catalog/tsv.h"

namespace polyrules {
namespace {

// In the order of Tag.
constexpr auto kFlagColumns = std::to_array<std::string_view>(
    {"magical", "stackable", "charged", "enchantable", "two_handed", "weapon_tool", "poisonable",
     "container", "valuable_gem", "indestructible", "fireproof"});

constexpr std::pair<Trait, Power> kTraitPowers[] = {
    {Trait::kMagicResistant, Power::kMagicResistance},
    {Trait::kRegenerates, Power::kRegeneration},
    {Trait::kFloats, Power::kLevitation},
    {Trait::kFlies, Power::kFlying},
    {Trait::kBat, Power::kStunned}};

constexpr std::pair<Trait, Power> kConveyedByTrait[] = {
    {Trait::kTeleports, Power::kTeleportitis},
    {Trait::kTeleportControl, Power::kTeleportControl},
    {Trait::kTelepathic, Power::kTelepathy}};

// Nothing for a power that has no bearing on polymorph.
std::optional<Power> PowerNamed(std::string_view word) {
  constexpr std::pair<std::string_view, Power> kOfArtifacts[] = {
      {"x-ray-vision", Power::kXRayVision},
      {"constitution-25", Power::kConstitution25},
      {"luck", Power::kLuck},
      {"armour-class-bonus-2", Power::kArmorBonus},
      {"polymorphs-its-contents", Power::kPolymorphsContents}};
  for (const auto& [name, power] : kOfArtifacts) {
    if (name == word) return power;
  }
  std::string spaced(word);
  std::ranges::replace(spaced, '-', ' ');
  const auto* const found = std::ranges::find(kIntrinsicNames, spaced);
  if (found == kIntrinsicNames.end()) return std::nullopt;
  return static_cast<Power>(found - kIntrinsicNames.begin());
}

Powers PowersNamed(std::string_view words, std::string_view suffix = "") {
  Powers powers;
  for (const std::string_view word : Split(words, ' ')) {
    if (const auto power = PowerNamed(std::string(word) + std::string(suffix))) powers.Add(*power);
  }
  return powers;
}

template <typename Id>
Id Lookup(const NameIndex<Id>& index, std::string_view name) {
  return index.Find(std::string(name)).value_or(Id::kNone);
}

Slot ReadSlot(const Tsv& row, ObjectClass object_class) {
  if (object_class == ObjectClass::kRing) return Slot::kRing;
  if (object_class == ObjectClass::kAmulet) return Slot::kAmulet;
  return row.Text("slot").empty() ? Slot::kNone : row.OneOf<Slot>("slot", kSlotNames);
}

void LoadObjects(std::string_view text, const Lore& lore, Ruleset& ruleset) {
  ruleset.objects.emplace_back();
  for (Tsv row(text); row.Next();) {
    ruleset.object_names.Add(row.Text("name"), static_cast<ObjectId>(ruleset.objects.size()));
    ObjectType& type = ruleset.objects.emplace_back();
    type.name = row.Text("name");
    type.object_class = row.OneOf<ObjectClass>("class", kObjectClassNames);
    type.material = row.OneOf<Material>("material", kMaterialNames);
    type.slot = ReadSlot(row, type.object_class);
    type.frequency = row.Number("frequency");
    type.weight = row.Number("weight");
    type.price = row.Number("price");
    type.spell_level = row.Number("spell_level");
    type.appearance = row.Text("appearance");
    type.shuffle_group = row.Text("shuffle_group");
    for (size_t i = 0; i < kFlagColumns.size(); ++i) {
      if (row.Flag(kFlagColumns[i])) type.tags.Add(static_cast<Tag>(i));
    }
    if (const std::string_view mix = row.Text("material_mix"); !mix.empty()) {
      for (const auto& [material, percent] : lore.material_mixes.at(mix)) {
        type.material_mix.Add(material == Material::kNone ? type.material : material, percent);
      }
    }
  }
}

void LoadArtifacts(std::string_view text, Ruleset& ruleset) {
  constexpr std::string_view kArticle = "The ";
  ruleset.artifacts.emplace_back();
  for (Tsv row(text); row.Next();) {
    const auto id = static_cast<ArtifactId>(ruleset.artifacts.size());
    const std::string_view name = row.Text("name");
    ruleset.artifacts.push_back({name, Lookup(ruleset.object_names, row.Text("base")),
                                 row.OneOf<Material>("material", kMaterialNames),
                                 row.Flag("indestructible")});
    ruleset.artifact_names.Add(name, id);
    if (name.starts_with(kArticle)) ruleset.artifact_names.Add(name.substr(kArticle.size()), id);
  }
}

bool IsJuvenile(std::string_view name) {
  return name.starts_with("baby ") || name.ends_with(" hatchling") || name.ends_with(" pup") ||
         name.ends_with(" cub");
}

void ReadTraits(const Tsv& row, Species& species) {
  species.trait_names = Split(row.Text("generation"), ' ');
  Extend(species.trait_names, Split(row.Text("traits"), ' '));
  for (const std::string_view word : species.trait_names) {
    const auto* const found = std::ranges::find(kTraitNames, word);
    if (found != kTraitNames.end()) {
      species.traits.Add(static_cast<Trait>(found - kTraitNames.begin()));
    }
    if (word.starts_with("needs-plus-")) species.needs_plus = word.back() - '0';
    if (word.starts_with("hits-as-plus-")) species.hits_as_plus = word.back() - '0';
  }
  if (row.Text("variant") == "human") species.traits.Add(Trait::kHumanVariant);
  if (IsJuvenile(species.name)) species.traits.Add(Trait::kJuvenile);
  if (species.symbol == kCentaurClass) species.traits.Add(Trait::kHoofed);

  for (const auto& [trait, power] : kTraitPowers) {
    if (species.Is(trait)) species.powers.Add(power);
  }
  species.resistance_names = Split(row.Text("resistances"), ' ');
  if (std::ranges::count(species.resistance_names, "drain") > 0)
    species.traits.Add(Trait::kResistsDraining);
  species.powers |= PowersNamed(row.Text("resistances"), "-resistance");
  species.conveys = PowersNamed(row.Text("conveys"), "-resistance");
  for (const auto& [trait, power] : kConveyedByTrait) {
    if (species.Is(trait)) species.conveys.Add(power);
  }
}

Species ReadSpecies(const Tsv& row) {
  Species species;
  species.name = row.Text("name");
  species.male_name = row.Text("male_name");
  species.female_name = row.Text("female_name");
  species.symbol = row.Text("class") == "ghost" ? kGhostClass : row.Text("class").front();
  species.size = row.OneOf<Size>("size", kSizeNames);
  species.level = row.Number("level");
  species.difficulty = row.Number("difficulty");
  species.speed = row.Number("speed");
  species.armor_class = row.Number("ac");
  species.magic_resistance = row.Number("mr");
  species.alignment = row.Number("alignment");
  species.frequency = row.Number("frequency");
  species.weight = row.Number("weight");
  species.nutrition = row.Number("nutrition");
  species.horns = row.Number("horns");
  species.golem_hp = row.Number("golem_hp");
  ReadTraits(row, species);
  for (const std::string_view attack : Split(row.Text("attacks"), ' ')) {
    const std::string_view damage = species.attacks.emplace_back(ReadAttack(attack)).damage;
    if (damage == "charm-theft" || damage == "seduction") {
      species.traits.Add(Trait::kRevivesAsItWas);
    }
  }
  species.unique_name =
      absl::StrCat(species.Is(Trait::kHumanVariant) ? "human " : "", std::string(species.name));
  return species;
}

void LoadSpecies(std::string_view text, Ruleset& ruleset) {
  std::vector<Species>& all = ruleset.species;
  all.emplace_back();
  for (Tsv row(text); row.Next();) all.push_back(ReadSpecies(row));
  assert(all.size() <= kMostSpecies);

  NameIndex<SpeciesId>& names = ruleset.species_names;
  for (size_t i = 1; i < all.size(); ++i) names.Add(all[i].unique_name, static_cast<SpeciesId>(i));
  size_t i = 1;
  for (Tsv row(text); row.Next(); ++i) {
    const auto id = static_cast<SpeciesId>(i);
    Species& species = all[i];
    for (const std::string_view name : {species.male_name, species.female_name}) {
      if (!name.empty()) names.Add(name, id);
    }
    species.meat = id;
    species.baby_form = Lookup(names, row.Text("baby_form"));
    species.grown_form = Lookup(names, row.Text("grown_form"));
    species.scales = Lookup(ruleset.object_names, row.Text("scales"));
    if (species.Is(Trait::kHumanVariant)) {
      species.other_variant = Lookup(names, species.name);
      all[Index(species.other_variant)].other_variant = id;
    }
    if (species.scales != ObjectId::kNone) {
      const ObjectId mail = Lookup(ruleset.object_names, species.unique_name + " scale mail");
      ruleset.objects[Index(species.scales)].dragon = id;
      if (mail != ObjectId::kNone) ruleset.objects[Index(mail)].dragon = id;
    }
  }
}

void ReadOrigin(const Tsv& row, const Ruleset& ruleset, Origin& origin) {
  origin.name = row.Text("name");
  origin.species = Lookup(ruleset.species_names, row.Text("species"));
  if (const SpeciesId human = ruleset[origin.species].other_variant; human != SpeciesId::kNone) {
    origin.species = human;
  }
  size_t stage = 0;
  for (const std::string word : {"start", "low", "high"}) {
    origin.hp[stage] = {row.Number("hp_" + word + "_fixed"), row.Number("hp_" + word + "_die")};
    origin.energy[stage++] = {row.Number("energy_" + word + "_fixed"),
                              row.Number("energy_" + word + "_die")};
  }
  for (const std::string_view intrinsic : Split(row.Text("intrinsics"), ' ')) {
    const std::vector<std::string_view> parts = Split(intrinsic, ':');
    if (const std::optional<Power> power = PowerNamed(parts.at(0))) {
      for (int level = std::stoi(std::string(parts.at(1))); level <= kHighestHeroLevel; ++level) {
        origin.powers_at_level[level].Add(*power);
      }
    }
  }
}

void LoadArmor(std::string_view text, Ruleset& ruleset) {
  for (Tsv row(text); row.Next();) {
    ObjectType& type = ruleset.objects[Index(Lookup(ruleset.object_names, row.Text("name")))];
    assert(type.Is(ObjectClass::kArmor));
    type.armor_bonus = row.Number("bonus");
    type.turns_to_put_on = row.Number("turns_to_put_on");
  }
}

DamageRoll ReadDamageRoll(std::string_view text) {
  DamageRoll roll;
  for (const std::string_view term : Split(text, '+')) {
    const std::vector<std::string_view> parts = Split(term, 'd');
    const int count = std::stoi(std::string(parts.at(0)));
    if (parts.size() == 1) {
      roll.bonus += count;
    } else {
      roll.dice.insert(roll.dice.end(), count, std::stoi(std::string(parts[1])));
    }
  }
  return roll;
}

void LoadWeapons(std::string_view text, Ruleset& ruleset) {
  constexpr std::string_view kBlades[] = {
      "dagger",           "knife",    "axe",  "pick-axe", "short sword", "broadsword", "long sword",
      "two-handed sword", "scimitar", "saber"};
  for (Tsv row(text); row.Next();) {
    ObjectType& type = ruleset.objects[Index(Lookup(ruleset.object_names, row.Text("name")))];
    assert(type.IsWeapon());
    type.weapon = {.use = row.OneOf<WeaponUse>("use", kWeaponUseNames),
                   .is_spear = row.Text("family") == "spear" || row.Text("family") == "javelin",
                   .is_blade = std::ranges::count(kBlades, row.Text("family")) > 0,
                   .to_hit = row.Number("to_hit"),
                   .small_damage = ReadDamageRoll(row.Text("small_damage")),
                   .large_damage = ReadDamageRoll(row.Text("large_damage"))};
    for (const std::string_view word : Split(row.Text("edge"), ' ')) {
      type.weapon.edges.Add(
          static_cast<Edge>(std::ranges::find(kEdgeNames, word) - kEdgeNames.begin()));
    }
  }
}

void LoadAbilities(std::string_view text, Ruleset& ruleset) {
  constexpr std::pair<std::string_view, Trait> kColumns[] = {{"gets_hungry", Trait::kGetsHungry},
                                                             {"can_be_ridden", Trait::kCanBeRidden},
                                                             {"can_ride", Trait::kCanRide},
                                                             {"two_armed", Trait::kTwoArmed}};
  size_t i = 1;
  for (Tsv row(text); row.Next(); ++i) {
    Species& species = ruleset.species.at(i);
    for (const auto& [column, trait] : kColumns) {
      if (row.Flag(column)) species.traits.Add(trait);
    }
    for (const std::string_view word : Split(row.Text("commands"), ' '))
      species.commands.push_back(ReadCommand(word));
    for (const std::string_view word : Split(row.Text("eats"), ' ')) {
      species.diet.Add(static_cast<Diet>(std::ranges::find(kDietNames, word) - kDietNames.begin()));
    }
  }
}

Bane ReadBane(std::string_view text, const Ruleset& ruleset) {
  Bane bane;
  for (const std::string_view part : Split(text, ' ')) {
    const std::string_view name = part.substr(part.find(':') + 1);
    if (part.starts_with("class:")) bane.classes += name;
    if (part.starts_with("species:")) bane.species = Lookup(ruleset.species_names, name);
    if (part.starts_with("trait:")) {
      bane.traits.Add(
          static_cast<Trait>(std::ranges::find(kTraitNames, name) - kTraitNames.begin()));
    }
    bane.other_alignments |= part == "other-alignment";
  }
  return bane;
}

void LoadArtifactProperties(std::string_view text, Ruleset& ruleset) {
  for (Tsv row(text); row.Next();) {
    const auto named = [&](const auto& index, std::string_view column) {
      return index.Find(std::string(row.Text(column))).value_or(nullptr);
    };
    Artifact& artifact =
        ruleset.artifacts[Index(Lookup(ruleset.artifact_names, row.Text("artifact")))];
    artifact.powers_in_use = PowersNamed(row.Text("wielded_or_worn"));
    artifact.powers_in_pack = PowersNamed(row.Text("carried"));
    artifact.active_in_pack = !row.Text("carried").empty() && row.Text("carried") != "luck";
    if (row.Text("alignment") != "unaligned") {
      artifact.alignment = row.OneOf<Alignment>("alignment", kAlignmentNames);
    }
    artifact.minds_alignment = row.Flag("minds_alignment");
    artifact.self_willed = row.Flag("self_willed");
    artifact.minds_role = !row.Text("role").empty();
    artifact.role = named(ruleset.role_names, "role");
    artifact.race = named(ruleset.race_names, "race");
    artifact.quest_of = named(ruleset.role_names, "quest_of");
    artifact.bane = ReadBane(row.Text("bane"), ruleset);
  }
}

void LoadRoles(std::string_view text, Ruleset& ruleset) {
  for (Tsv row(text); row.Next();) {
    Role& role = ruleset.roles.emplace_back();
    ReadOrigin(row, ruleset, role);
    role.female_species = Lookup(ruleset.species_names, row.Text("female_species"));
    role.high_level = row.Number("high_level");
    role.energy_quarters = row.Number("energy_quarters");
    role.two_weapons = row.OneOf<TwoWeapons>(
        "two_weapons", std::to_array<std::string_view>({"always", "never", "some races"}));
    role.titles = Split(row.Text("titles"), ',');
  }
  for (const Role& role : ruleset.roles) ruleset.role_names.Add(role.name, &role);
}

void LoadRaces(std::string_view text, Ruleset& ruleset) {
  for (Tsv row(text); row.Next();) {
    Race& race = ruleset.races.emplace_back();
    ReadOrigin(row, ruleset, race);
    race.kin = row.OneOf<Trait>("kin", kTraitNames);
    for (size_t i = 0; i < kAttributeNames.size(); ++i) {
      race.least.values[i] = row.Number("min_" + std::string(kAttributeNames[i]));
      race.most.values[i] = row.Number("max_" + std::string(kAttributeNames[i]));
    }
  }
  for (const Race& race : ruleset.races) ruleset.race_names.Add(race.name, &race);
}

}  // namespace

void LoadTables(const Game& game, Ruleset& ruleset) {
  static_cast<Parameters&>(ruleset) = static_cast<const Parameters&>(game);
  ruleset.name = game.name;
  ruleset.version = game.version;
  const Tables tables = CompiledTables(game.name);
  LoadObjects(tables.objects, game.lore, ruleset);
  LoadArtifacts(tables.artifacts, ruleset);
  LoadSpecies(tables.species, ruleset);
  LoadRoles(tables.roles, ruleset);
  LoadRaces(tables.races, ruleset);
  LoadArtifactProperties(tables.artifact_properties, ruleset);
  LoadArmor(tables.armor, ruleset);
  LoadWeapons(tables.weapons, ruleset);
  LoadAbilities(tables.abilities, ruleset);
}

}  // namespace polyrules
