#include <string>

#include "core/catalog/load.h"

namespace polyrules {
namespace {

// Looks names up, and notes those that the game lacks.
class Resolver {
 public:
  explicit Resolver(Ruleset& ruleset) : ruleset_(ruleset) {}

  ObjectId Object(Lore::Name name) { return Find(ruleset_.object_names, name); }
  ArtifactId ArtifactNamed(Lore::Name name) { return Find(ruleset_.artifact_names, name); }
  SpeciesId Kind(Lore::Name name) { return Find(ruleset_.species_names, name); }

  // What is written about something that the game lacks goes to a row that nobody reads.
  ObjectType& ObjectRow(Lore::Name name) {
    const ObjectId id = Object(name);
    return id == ObjectId::kNone ? spare_object_ : ruleset_.objects[Index(id)];
  }
  Species& SpeciesRow(Lore::Name name) {
    const SpeciesId id = Kind(name);
    return id == SpeciesId::kNone ? spare_species_ : ruleset_.species[Index(id)];
  }

 private:
  template <typename Id>
  Id Find(const NameIndex<Id>& index, Lore::Name name) {
    const std::optional<Id> id = index.Find(std::string(name));
    if (!id) ruleset_.skipped_lore.push_back(name);
    return id.value_or(Id::kNone);
  }

  Ruleset& ruleset_;
  ObjectType spare_object_;
  Species spare_species_;
};

// Calls `use(key, name)` for each name of each list.
template <typename Key, typename Use>
void ForEachName(const std::map<Key, Lore::Names>& lists, Use use) {
  for (const auto& [key, names] : lists) {
    for (const Lore::Name name : names) use(key, name);
  }
}

template <typename Value>
Value ValueOr(const std::map<Lore::Name, Value>& values, Lore::Name name) {
  const auto found = values.find(name);
  return found == values.end() ? Value() : found->second;
}

KnownObjects FindKnownObjects(Resolver& find) {
  return {
      .amulet_of_change = find.Object("amulet of change"),
      .amulet_of_guarding = find.Object("amulet of guarding"),
      .amulet_of_life_saving = find.Object("amulet of life saving"),
      .amulet_of_second_chance = find.Object("amulet of second chance"),
      .amulet_of_strangulation = find.Object("amulet of strangulation"),
      .amulet_of_unchanging = find.Object("amulet of unchanging"),
      .amulet_versus_stone = find.Object("amulet versus stone"),
      .ring_of_carrying = find.Object("ring of carrying"),
      .ring_of_protection = find.Object("ring of protection"),
      .dunce_cap = find.Object("dunce cap"),
      .gauntlets_of_power = find.Object("gauntlets of power"),
      .iron_shoes = find.Object("iron shoes"),
      .kicking_boots = find.Object("kicking boots"),
      .low_boots = find.Object("low boots"),
      .mummy_wrapping = find.Object("mummy wrapping"),
      .robe_of_weakness = find.Object("robe of weakness"),
      .bag_of_holding = find.Object("bag of holding"),
      .candelabrum = find.Object("Candelabrum of Invocation"),
      .figurine = find.Object("figurine"),
      .magic_lamp = find.Object("magic lamp"),
      .magic_marker = find.Object("magic marker"),
      .oil_lamp = find.Object("oil lamp"),
      .tin_opener = find.Object("tin opener"),
      .corpse = find.Object("corpse"),
      .egg = find.Object("egg"),
      .tin = find.Object("tin"),
      .boulder = find.Object("boulder"),
      .healthstone = find.Object("healthstone"),
      .loadstone = find.Object("loadstone"),
      .luckstone = find.Object("luckstone"),
      .rock = find.Object("rock"),
      .statue = find.Object("statue"),
      .blank_book = find.Object("spellbook of blank paper"),
      .potion_of_polymorph = find.Object("potion of polymorph"),
      .potion_of_water = find.Object("potion of water"),
      .scroll_of_mail = find.Object("scroll of mail"),
      .wand_of_cancellation = find.Object("wand of cancellation"),
      .amulet_of_yendor = find.Object("Amulet of Yendor"),
      .amulet_of_esp = find.Object("amulet of ESP"),
      .ring_of_free_action = find.Object("ring of free action"),
      .ring_of_increase_accuracy = find.Object("ring of increase accuracy"),
      .ring_of_increase_damage = find.Object("ring of increase damage"),
      .ring_of_slow_digestion = find.Object("ring of slow digestion"),
      .fedora = find.Object("fedora"),
      .fumble_boots = find.Object("fumble boots"),
      .gauntlets_of_fumbling = find.Object("gauntlets of fumbling"),
      .helm_of_opposite_alignment = find.Object("helm of opposite alignment"),
      .plasteel_helm = find.Object("plasteel helm"),
      .poisonous_cloak = find.Object("poisonous cloak"),
      .speed_boots = find.Object("speed boots"),
      .victorian_underwear = find.Object("victorian underwear"),
      .crysknife = find.Object("crysknife"),
      .unicorn_horn = find.Object("unicorn horn"),
      .worm_tooth = find.Object("worm tooth"),
      .eucalyptus_leaf = find.Object("eucalyptus leaf"),
      .royal_jelly = find.Object("lump of royal jelly"),
      .saddle = find.Object("saddle"),
      .wand_of_polymorph = find.Object("wand of polymorph"),
      .potion_of_restore_ability = find.Object("potion of restore ability"),
      .scroll_of_identify = find.Object("scroll of identify"),
      .spellbook_of_identify = find.Object("spellbook of identify"),
      .touchstone = find.Object("touchstone"),
  };
}

KnownSpecies FindKnownSpecies(Resolver& find) {
  return {
      .chameleon = find.Kind("chameleon"),
      .doppelganger = find.Kind("doppelganger"),
      .sandestin = find.Kind("sandestin"),
      .fog_cloud = find.Kind("fog cloud"),
      .vampire = find.Kind("vampire"),
      .vampire_bat = find.Kind("vampire bat"),
      .vampire_lord = find.Kind("vampire lord"),
      .vlad = find.Kind("Vlad the Impaler"),
      .wolf = find.Kind("wolf"),
      .glass_golem = find.Kind("glass golem"),
      .stone_golem = find.Kind("stone golem"),
      .skeleton = find.Kind("skeleton"),
      .amorous_demon = find.Kind("amorous demon"),
      .incubus = find.Kind("incubus"),
      .succubus = find.Kind("succubus"),
      .crocodile = find.Kind("crocodile"),
      .gargoyle = find.Kind("gargoyle"),
      .killer_bee = find.Kind("killer bee"),
      .scorpion = find.Kind("scorpion"),
      .scorpius = find.Kind("Scorpius"),
      .acid_blob = find.Kind("acid blob"),
      .archon = find.Kind("Archon"),
      .cockatrice = find.Kind("cockatrice"),
      .green_slime = find.Kind("green slime"),
      .hobbit = find.Kind("hobbit"),
      .human = find.Kind("human"),
      .human_zombie = find.Kind("human zombie"),
      .jabberwock = find.Kind("jabberwock"),
      .long_worm = find.Kind("long worm"),
      .medusa = find.Kind("Medusa"),
      .rust_monster = find.Kind("rust monster"),
      .shopkeeper = find.Kind("shopkeeper"),
      .werewolf = find.Kind("werewolf"),
      .wizard_of_yendor = find.Kind("Wizard of Yendor"),
      .flesh_golem = find.Kind("flesh golem"),
      .genetic_engineer = find.Kind("genetic engineer"),
      .lizard = find.Kind("lizard"),
      .newt = find.Kind("newt"),
      .otyugh = find.Kind("otyugh"),
      .queen_bee = find.Kind("queen bee"),
      .horse = find.Kind("horse"),
      .marilith = find.Kind("marilith"),
      .rope_golem = find.Kind("rope golem"),
  };
}

void ResolveObjects(const Lore& lore, Resolver& find, Ruleset& ruleset) {
  using Name = Lore::Name;
  ForEachName(lore.tags, [&](Tag tag, Name name) { find.ObjectRow(name).tags.Add(tag); });
  ForEachName(lore.treasures,
              [&](Treasure treasure, Name name) { find.ObjectRow(name).treasure = treasure; });
  ForEachName(lore.worn_powers,
              [&](Power power, Name name) { find.ObjectRow(name).powers.Add(power); });
  ForEachName(lore.enchantment_adds_to, [&](Attribute attribute, Name name) {
    find.ObjectRow(name).enchantment_adds_to.Add(attribute);
    find.ObjectRow(name).powers.Add(Power::kAdjustedAttributes);
  });
  for (const Name name : {"dunce cap", "gauntlets of power", "robe of weakness"})
    find.ObjectRow(name).powers.Add(Power::kAdjustedAttributes);
  ForEachName(lore.artifact_quirks, [&](ArtifactQuirk quirk, Name name) {
    const ArtifactId id = find.ArtifactNamed(name);
    if (id != ArtifactId::kNone) ruleset.artifacts[Index(id)].quirks.Add(quirk);
  });
  for (const auto& [name, nutrition] : lore.nutrition) find.ObjectRow(name).nutrition = nutrition;
  for (const auto& [name, range] : lore.fresh_charges) find.ObjectRow(name).fresh_charges = range;
  for (const auto& [name, range] : lore.fresh_fuel) find.ObjectRow(name).fresh_fuel = range;
  for (const auto& [name, factor] : lore.fuel_per_price) {
    ObjectType& type = find.ObjectRow(name);
    type.fresh_fuel = {factor * type.price, factor * type.price};
  }
  for (ObjectType& type : ruleset.objects) {
    if (type.Is(Tag::kEyewear)) type.slot = Slot::kEyewear;
    if (type.dragon != SpeciesId::kNone) type.treasure = Treasure::kDragonArmor;
    if (type.fresh_fuel.high > 0) type.tags.Add(Tag::kLightSource);
    if (lore.slot_cancellation.contains(type.slot) && type.dragon == SpeciesId::kNone) {
      type.magic_cancellation = lore.slot_cancellation.at(type.slot);
    }
    if (lore.spare_look_materials.contains(type.object_class) && !type.shuffle_group.empty()) {
      Materials& materials = ruleset.shuffled_materials[Index(type.object_class)];
      materials |= lore.spare_look_materials.at(type.object_class);
      materials.Add(type.material);
    }
    ruleset.melded_powers.push_back(type.powers);
  }
  for (const auto& [name, level] : lore.magic_cancellation) {
    find.ObjectRow(name).magic_cancellation = level;
  }
  ForEachName(lore.melded_powers, [&](Power power, Name name) {
    ruleset.melded_powers[Index(find.Object(name))].Add(power);
  });
}

void ResolveSpecies(const Lore& lore, Resolver& find, Ruleset& ruleset) {
  using Name = Lore::Name;
  ForEachName(lore.traits,
              [&](Trait trait, Name name) { find.SpeciesRow(name).traits.Add(trait); });
  ForEachName(lore.species_powers,
              [&](Power power, Name name) { find.SpeciesRow(name).powers.Add(power); });
  ForEachName(lore.were_families,
              [&](Name beast, Name name) { find.SpeciesRow(name).beast = find.Kind(beast); });
  for (const auto& [name, meat] : lore.meats) find.SpeciesRow(name).meat = find.Kind(meat);
  find.SpeciesRow("queen bee").commoner = ruleset.known_species.killer_bee;
  find.SpeciesRow("winged gargoyle").commoner = ruleset.known_species.gargoyle;
  for (Species& species : ruleset.species) {
    if (lore.sickness_resistant_classes.find(species.symbol) != std::string_view::npos) {
      species.powers.Add(Power::kSicknessResistance);
    }
    if (species.Is(Trait::kHumanVariant)) {
      ruleset.species[Index(species.other_variant)].beast = species.other_variant;
    }
  }
  for (size_t i = 0; i < kMaterialNames.size(); ++i) {
    const auto listed = lore.golems.find(static_cast<Material>(i));
    for (const Name name :
         listed == lore.golems.end() ? Lore::Names{"straw golem"} : listed->second) {
      ruleset.lotteries.golems[i].Add(find.Kind(name));
    }
  }
}

void ResolveOrigins(const Lore& lore, Resolver& find, Ruleset& ruleset) {
  const auto mark = [&](Origin& origin) {
    ForEachName(lore.natures, [&](Nature nature, Lore::Name name) {
      if (name == origin.name) origin.natures.Add(nature);
    });
    for (const auto& [piece, bonus] : ValueOr(lore.own_armor, origin.name)) {
      origin.own_armor.emplace_back(find.Object(piece), bonus);
    }
  };
  for (Role& role : ruleset.roles) {
    mark(role);
    role.starting_sins = ValueOr(lore.starting_sins, role.name);
    role.price_factor = std::max(ValueOr(lore.price_factors, role.name), 1);
    role.blast_divisor = std::max(ValueOr(lore.blast_divisors, role.name), 1);
    if (lore.mage_dragons.contains(role.name)) {
      role.dragon = find.Kind(lore.mage_dragons.at(role.name));
    }
  }
  for (Race& race : ruleset.races) {
    mark(race);
    for (const Trait trait : ValueOr(lore.race_likes, race.name)) race.likes.Add(trait);
    for (const Trait trait : ValueOr(lore.race_hates, race.name)) race.hates.Add(trait);
    if (lore.capacity_halves.contains(race.name)) {
      race.capacity_halves = lore.capacity_halves.at(race.name);
    }
  }
}

void ResolvePrompt(const Lore& lore, Resolver& find, Ruleset& ruleset) {
  for (const auto& [alias, names] : lore.aliases) {
    SpeciesId meant = SpeciesId::kNone;
    for (const Lore::Name name : names) {
      if (meant == SpeciesId::kNone) meant = find.Kind(name);
    }
    if (meant != SpeciesId::kNone) ruleset.aliases.emplace_back(Fold(alias), meant);
  }
  ruleset.class_descriptions = lore.class_descriptions;
  ruleset.stand_ins = {{find.Kind("orc"), find.Kind("hill orc"), find.Kind("Mordor orc")},
                       {find.Kind("elf"), find.Kind("Green-elf"), find.Kind("Grey-elf")},
                       {find.Kind("giant"), find.Kind("stone giant"), find.Kind("hill giant")}};
}

}  // namespace

void ResolveLore(const Lore& lore, Ruleset& ruleset) {
  Resolver find(ruleset);
  ruleset.known_objects = FindKnownObjects(find);
  ruleset.known_species = FindKnownSpecies(find);
  ResolveObjects(lore, find, ruleset);
  ResolveSpecies(lore, find, ruleset);
  ResolveOrigins(lore, find, ruleset);
  ResolvePrompt(lore, find, ruleset);
}

}  // namespace polyrules
