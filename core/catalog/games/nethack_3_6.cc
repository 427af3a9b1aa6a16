#include "core/catalog/game.h"

namespace polyrules {
namespace {

void AddObjectLore(Lore& lore) {
  lore.tags = {
      {Tag::kImmune, {"wand of polymorph", "potion of polymorph", "spellbook of polymorph"}},
      {Tag::kForbidden,
       {"magic lamp", "wand of wishing", "wand of polymorph", "potion of polymorph",
        "spellbook of polymorph"}},
      {Tag::kHasSpecies, {"corpse", "egg", "figurine", "statue", "tin"}},
      {Tag::kLockable, {"chest", "large box"}},
      {Tag::kEyewear, {"lenses", "blindfold", "towel"}},
      {Tag::kLightSource, {"magic lamp", "Candelabrum of Invocation", "potion of oil"}},
      {Tag::kBlowsUpBags, {"wand of cancellation", "bag of holding", "bag of tricks"}},
      {Tag::kFitsHobbits, {"elven mithril-coat"}},
      {Tag::kWornByMonsters, {"amulet of life saving", "amulet of reflection"}},
      {Tag::kCursesItself, {"helm of opposite alignment", "dunce cap"}},
      {Tag::kCoversEyes, {"blindfold", "towel"}},
      {Tag::kKeepsNoPower, {"ring of sustain ability", "amulet of flying"}},
  };
  lore.worn_powers = {
      {Power::kControl, {"ring of polymorph control"}},
      {Power::kPolymorphitis, {"ring of polymorph"}},
      {Power::kRegeneration, {"ring of regeneration"}},
      {Power::kUnchanging, {"amulet of unchanging"}},
      {Power::kMagicResistance,
       {"cloak of magic resistance", "gray dragon scales", "gray dragon scale mail"}},
      {Power::kLevitation, {"ring of levitation", "levitation boots"}},
      {Power::kSustainAbility, {"ring of sustain ability"}},
      {Power::kProtectionFromShapeChangers, {"ring of protection from shape changers"}},
      {Power::kAggravateMonster, {"ring of aggravate monster"}},
      {Power::kMagicalBreathing, {"amulet of magical breathing"}},
      {Power::kPoisonResistance,
       {"ring of poison resistance", "amulet versus poison", "alchemy smock", "lab coat",
        "green dragon scales", "green dragon scale mail"}},
      {Power::kFireResistance,
       {"ring of fire resistance", "red dragon scales", "red dragon scale mail", "asbestos jacket",
        "fire helmet"}},
      {Power::kColdResistance,
       {"ring of cold resistance", "white dragon scales", "white dragon scale mail"}},
      {Power::kShockResistance,
       {"ring of shock resistance", "shield of shock resistance", "blue dragon scales",
        "blue dragon scale mail"}},
      {Power::kSleepResistance, {"orange dragon scales", "orange dragon scale mail"}},
      {Power::kDisintegrationResistance, {"black dragon scales", "black dragon scale mail"}},
      {Power::kAcidResistance,
       {"alchemy smock", "lab coat", "yellow dragon scales", "yellow dragon scale mail"}},
      {Power::kFlying, {"amulet of flying", "flying boots"}},
      {Power::kRestfulSleep, {"amulet of restful sleep", "ring of sleeping"}},
      {Power::kSlowDigestion, {"ring of slow digestion"}},
      {Power::kProtection, {"ring of protection"}},
      {Power::kTelepathy, {"amulet of ESP", "helm of telepathy"}},
      {Power::kTeleportitis, {"ring of teleportation"}},
      {Power::kTeleportControl, {"ring of teleport control"}},
      {Power::kSearching, {"ring of searching"}},
      {Power::kStealth, {"ring of stealth"}},
      {Power::kWarning, {"ring of warning"}},
      {Power::kConflict, {"ring of conflict"}},
      {Power::kHunger, {"ring of hunger", "amulet of hunger"}},
      {Power::kInvisibility, {"ring of invisibility", "cloak of invisibility"}},
      {Power::kGreatSpeed, {"speed boots"}},
      {Power::kSeeInvisible, {"ring of see invisible"}},
  };
  lore.enchantment_adds_to = {
      {Attribute::kStr, {"ring of gain strength"}},
      {Attribute::kDex, {"gauntlets of dexterity", "ring of gain dexterity"}},
      {Attribute::kCha, {"ring of adornment"}},
      {Attribute::kCon, {"ring of gain constitution"}},
      {Attribute::kInt, {"helm of brilliance"}},
      {Attribute::kWis, {"helm of brilliance"}},
  };
  lore.slot_cancellation = {{Slot::kSuit, 1}, {Slot::kCloak, 1}};
  lore.magic_cancellation = {
      {"cloak of protection", 3}, {"plate mail", 2}, {"crystal plate mail", 2},
      {"oilskin cloak", 2},       {"robe", 2},       {"cornuthaum", 1},
      {"leather jacket", 0}};
  lore.artifact_quirks = {
      {ArtifactQuirk::kMindsNoRole, {"Excalibur", "Soulthief"}},
      {ArtifactQuirk::kDoublesItsArmor, {"The Mantle of Heaven", "The Vestment of Hell"}}};
  lore.fresh_charges = {
      {"magic marker", {30, 99}},  {"tinning kit", {30, 99}}, {"expensive camera", {30, 99}},
      {"can of grease", {1, 25}},  {"crystal ball", {1, 5}},  {"bag of tricks", {1, 20}},
      {"horn of plenty", {1, 20}}, {"magic flute", {4, 8}},   {"magic harp", {4, 8}},
      {"frost horn", {4, 8}},      {"fire horn", {4, 8}},     {"drum of earthquake", {4, 8}},
  };
  lore.fresh_fuel = {{"oil lamp", {1000, 1499}}, {"brass lantern", {1000, 1499}}};
  lore.fuel_per_price = {{"tallow candle", 20}, {"wax candle", 20}};
  lore.spare_look_materials = {{ObjectClass::kRing, {}},
                               {ObjectClass::kWand, {Material::kWood, Material::kIron}},
                               {ObjectClass::kSpellbook, {Material::kPaper}}};
}

void AddTreasures(Lore& lore) {
  lore.treasures = {
      {Treasure::kWishes, {"wand of wishing", "magic lamp"}},
      {Treasure::kLifesaver,
       {"amulet of life saving", "potion of full healing", "scroll of scare monster",
        "wand of teleportation"}},
      {Treasure::kAscensionKit,
       {"cloak of magic resistance",
        "cloak of protection",
        "cloak of displacement",
        "shield of reflection",
        "amulet of reflection",
        "amulet of flying",
        "helm of brilliance",
        "gauntlets of power",
        "speed boots",
        "jumping boots",
        "water walking boots",
        "ring of free action",
        "ring of slow digestion",
        "ring of levitation",
        "ring of conflict",
        "ring of teleport control",
        "ring of polymorph control",
        "bag of holding",
        "magic marker",
        "wand of death",
        "luckstone",
        "spellbook of identify",
        "spellbook of magic mapping",
        "spellbook of finger of death"}},
      {Treasure::kGenocide, {"scroll of genocide"}},
      {Treasure::kImprovement,
       {"scroll of enchant armor", "scroll of enchant weapon", "scroll of charging",
        "scroll of remove curse", "potion of gain level", "potion of gain ability"}},
      {Treasure::kStaple,
       {"unicorn horn", "skeleton key", "lock pick", "credit card", "blindfold", "towel",
        "pick-axe", "dwarvish mattock", "stethoscope", "wax candle", "tallow candle",
        "wand of digging", "levitation boots"}},
  };
}

void AddGolems(Lore& lore) {
  using enum Material;
  lore.golems = {{kGlass, {"glass golem"}}, {kFlesh, {"flesh golem"}},     {kNone, {"flesh golem"}},
                 {kWood, {"wood golem"}},   {kLeather, {"leather golem"}}, {kCloth, {"rope golem"}},
                 {kGold, {"gold golem"}},   {kPaper, {"paper golem"}},     {kBone, {"skeleton"}}};
  for (const Material material : {kIron, kMetal, kMithril}) lore.golems[material] = {"iron golem"};
  for (const Material material : {kCopper, kSilver, kPlatinum, kGemstone, kMineral}) {
    lore.golems[material] = {"stone golem", "clay golem"};
  }
}

void AddSpeciesLore(Lore& lore) {
  lore.traits = {
      {Trait::kNeverChanges, {"Death", "Pestilence", "Famine", "Nazgul", "erinys"}},
      {Trait::kTooOddForWrapping, {"winged gargoyle", "marilith"}},
      {Trait::kCorpsePolymorphsHero, {"chameleon", "doppelganger"}},
      {Trait::kRevivesAsZombie, {"guard", "Angel", "aligned priest", "high priest"}},
      {Trait::kLaysNoEggs, {"giant eel", "electric eel"}},
      {Trait::kNeverRots, {"lizard", "lichen"}},
      {Trait::kCallsNoDemons, {"succubus", "incubus", "amorous demon", "balrog"}},
      {Trait::kSureTelepathy, {"floating eye", "mind flayer", "master mind flayer"}},
      {Trait::kOwnAfterEffect,
       {"newt", "wraith", "human wererat", "human werejackal", "human werewolf", "nurse", "stalker",
        "yellow light", "bat", "giant bat", "small mimic", "large mimic", "giant mimic",
        "quantum mechanic", "lizard", "disenchanter", "mind flayer", "master mind flayer"}},
  };
  lore.species_powers = {{Power::kSicknessResistance, {"ghoul"}}, {Power::kStunned, {"stalker"}}};
  lore.sickness_resistant_classes = "F";
  lore.meats = {
      {"kobold zombie", "kobold"}, {"kobold mummy", "kobold"}, {"dwarf zombie", "dwarf"},
      {"dwarf mummy", "dwarf"},    {"gnome zombie", "gnome"},  {"gnome mummy", "gnome"},
      {"orc zombie", "orc"},       {"orc mummy", "orc"},       {"elf zombie", "elf"},
      {"elf mummy", "elf"},        {"human zombie", "human"},  {"human mummy", "human"},
      {"giant zombie", "giant"},   {"giant mummy", "giant"},   {"ettin zombie", "ettin"},
      {"ettin mummy", "ettin"},    {"vampire", "human"},       {"vampire lord", "human"},
  };
  lore.were_families = {{"wererat", {"sewer rat", "giant rat", "rabid rat"}},
                        {"werejackal", {"jackal", "fox", "coyote"}},
                        {"werewolf", {"wolf", "warg", "winter wolf"}}};
  lore.natures = {{Nature::kWizard, {"wizard"}},   {Nature::kArcheologist, {"archeologist"}},
                  {Nature::kCaveman, {"caveman"}}, {Nature::kElf, {"elf"}},
                  {Nature::kKnight, {"knight"}},   {Nature::kMonk, {"monk"}},
                  {Nature::kTourist, {"tourist"}}, {Nature::kCannibal, {"caveman", "orc"}}};
}

void AddPromptLore(Lore& lore) {
  lore.aliases = {
      {"grey dragon", {"gray dragon"}},
      {"baby grey dragon", {"baby gray dragon"}},
      {"grey unicorn", {"gray unicorn"}},
      {"grey ooze", {"gray ooze"}},
      {"gray-elf", {"Grey-elf"}},
      {"gray elf", {"Grey-elf"}},
      {"ki rin", {"ki-rin"}},
      {"uruk hai", {"Uruk-hai"}},
      {"orc captain", {"orc-captain"}},
      {"woodland elf", {"Woodland-elf"}},
      {"green elf", {"Green-elf"}},
      {"grey elf", {"Grey-elf"}},
      {"elf lord", {"elf-lord"}},
      {"olog hai", {"Olog-hai"}},
      {"arch lich", {"arch-lich"}},
      {"incubi", {"incubus"}},
      {"succubi", {"succubus"}},
      {"violet fungi", {"violet fungus"}},
      {"homunculi", {"homunculus"}},
      {"baluchitheria", {"baluchitherium"}},
      {"lurkers above", {"lurker above"}},
      {"cavemen", {"caveman"}},
      {"cavewomen", {"cavewoman"}},
      {"djinn", {"djinni"}},
      {"mumakil", {"mumak"}},
      {"erinyes", {"erinys"}},
      {"master of thief", {"Master of Thieves"}},
      // Those from here on are newer than NetHack 3.4.
      {"mindflayer", {"mind flayer"}},
      {"master mindflayer", {"master mind flayer"}},
      {"aligned priestess", {"aligned priest", "aligned cleric"}},
      {"high priestess", {"high priest"}},
      {"master thief", {"Master of Thieves"}},
      {"master of assassin", {"Master Assassin"}},
      {"invisible stalker", {"stalker"}},
      {"high-elf", {"Elvenking"}},
      {"wood-elf", {"Woodland-elf"}},
      {"wood elf", {"Woodland-elf"}},
      {"woodland nymph", {"wood nymph"}},
      {"halfling", {"hobbit"}},
      {"genie", {"djinni"}},
      {"watchmen", {"watchman"}},
  };
  lore.class_descriptions = {
      {'a', "ant or other insect"},
      {'b', "blob"},
      {'c', "cockatrice"},
      {'d', "dog or other canine"},
      {'e', "eye or sphere"},
      {'f', "cat or other feline"},
      {'g', "gremlin"},
      {'h', "humanoid"},
      {'i', "imp or minor demon"},
      {'j', "jelly"},
      {'k', "kobold"},
      {'l', "leprechaun"},
      {'m', "mimic"},
      {'n', "nymph"},
      {'o', "orc"},
      {'p', "piercer"},
      {'q', "quadruped"},
      {'r', "rodent"},
      {'s', "arachnid or centipede"},
      {'t', "trapper or lurker above"},
      {'u', "unicorn or horse"},
      {'v', "vortex"},
      {'w', "worm"},
      {'x', "xan or other mythical/fantastic insect"},
      {'y', "light"},
      {'z', "zruty"},
      {'A', "angelic being"},
      {'B', "bat or bird"},
      {'C', "centaur"},
      {'D', "dragon"},
      {'E', "elemental"},
      {'F', "fungus or mold"},
      {'G', "gnome"},
      {'H', "giant humanoid"},
      {'I', "invisible monster"},
      {'J', "jabberwock"},
      {'K', "Keystone Kop"},
      {'L', "lich"},
      {'M', "mummy"},
      {'N', "naga"},
      {'O', "ogre"},
      {'P', "pudding or ooze"},
      {'Q', "quantum mechanic"},
      {'R', "rust monster or disenchanter"},
      {'S', "snake"},
      {'T', "troll"},
      {'U', "umber hulk"},
      {'V', "vampire"},
      {'W', "wraith"},
      {'X', "xorn"},
      {'Y', "apelike creature"},
      {'Z', "zombie"},
      {'@', "human or elf"},
      {kGhostClass, "ghost"},
      {'\'', "golem"},
      {'&', "major demon"},
      {';', "sea monster"},
      {':', "lizard"},
  };
}

}  // namespace

Game NetHack36() {
  Game game;
  game.name = "nethack-3.6";
  game.version = "NetHack 3.6.7";
  AddObjectLore(game.lore);
  AddTreasures(game.lore);
  AddGolems(game.lore);
  AddSpeciesLore(game.lore);
  AddPromptLore(game.lore);
  game.lore.natures[Nature::kStartsLawful] = {"knight", "samurai", "dwarf"};
  game.lore.natures[Nature::kStartsChaotic] = {"rogue", "elf", "orc"};
  game.lore.natures[Nature::kMartialArtist] = {"monk", "samurai"};
  game.lore.blast_divisors = {
      {"wizard", 5}, {"priest", 5}, {"monk", 5}, {"healer", 2}, {"knight", 2}};
  return game;
}

}  // namespace polyrules
