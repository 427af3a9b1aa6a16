#include "core/text/lexicon.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "absl/strings/ascii.h"
#include "core/text/english.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

// How the contents of a tin can be described.
constexpr auto kRecipes = std::to_array<std::string_view>(
    {"boiled", "broiled", "candied", "deepfried", "dried", "frenchfried", "gourmet", "homemade",
     "pickled", "pureed", "rotten", "sauteed", "smoked", "soupmadefrom", "stale", "stirfried",
     "szechuan"});

template <typename Test>
std::vector<ObjectId> TypesWhere(const Ruleset& ruleset, Test test) {
  std::vector<ObjectId> types;
  for (size_t i = 1; i < ruleset.objects.size(); ++i) {
    if (test(ruleset.objects[i])) types.push_back(static_cast<ObjectId>(i));
  }
  return types;
}

template <typename Map>
typename Map::mapped_type Lookup(const Map& map, std::string_view key) {
  const auto found = map.find(absl::string_view(key.data(), key.size()));
  return found == map.end() ? typename Map::mapped_type{} : found->second;
}

}  // namespace

std::string KeyOf(std::string_view text) {
  std::string key = Respell(text);
  std::erase_if(key, [](char c) { return c == ' ' || c == '"'; });
  size_t kept = 0;
  for (size_t i = 0; i < key.size(); ++i) {
    if (key[i] != '-' || absl::ascii_isdigit(key[i + 1])) key[kept++] = key[i];
  }
  key.resize(kept);
  return key;
}

std::string LookPhrase(const Ruleset& ruleset, const ItemLine& line) {
  using enum ObjectClass;
  const ObjectClass object_class = line.object_class.value_or(kTool);
  const std::string& look = line.appearance;
  switch (object_class) {
    case kScroll: return line.look_is_shuffled ? "scroll labeled " + look : look + " scroll";
    case kGem:
      return look + (ruleset[line.AnyType()].material == Material::kMineral ? " stone" : " gem");
    case kAmulet: return line.look_is_shuffled ? look + " amulet" : look;
    case kPotion:
    case kRing:
    case kSpellbook:
    case kWand: return (look + " ").append(kObjectClassNames[Index(object_class)]);
    default: return look;
  }
}

std::string_view MaterialWord(Material material) {
  switch (material) {
    case Material::kVeggy: return "organic";
    case Material::kWood: return "wooden";
    case Material::kDragonHide: return "dragonhide";
    case Material::kMineral: return "stone";
    default: return kMaterialNames[Index(material)];
  }
}

std::string_view ScalesColor(const ObjectType& type) {
  std::string_view name = type.name;
  return TakeBack(name, " dragon scales") ? name : std::string_view();
}

const Lexicon& Lexicon::Of(const Ruleset& ruleset) {
  struct Lazy {
    std::once_flag once;
    std::optional<Lexicon> lexicon;
  };
  const std::span<const std::string_view> names = RulesetNames();
  static auto& all = *new std::vector<Lazy>(names.size());
  Lazy& lazy = all[std::ranges::find(names, ruleset.name) - names.begin()];
  std::call_once(lazy.once, [&] { lazy.lexicon.emplace(ruleset); });
  return *lazy.lexicon;  // NOLINT(bugprone-unchecked-optional-access)
}

// Of equal phrases the first wins.
Lexicon::Lexicon(const Ruleset& ruleset) : ruleset_(ruleset), vocabulary_(VocabularyOf(ruleset)) {
  AddTypes();
  AddLooks();
  AddOtherNames();
  AddKinds();
  AddPlurals(nouns_);
  AddPlurals(kinds_);
  for (const std::string_view name : ruleset.species_names.names()) {
    const SpeciesId id = ruleset.species_names.Find(std::string(name)).value_or(SpeciesId::kNone);
    const std::string folded = Fold(name);
    std::string_view bare = folded;
    Take(bare, "the ");
    species_.try_emplace(KeyOf(bare), id);
  }
}

ItemLine Lexicon::OfType(ObjectId type) const {
  return {.type = type, .object_class = ruleset_[type].object_class};
}

void Lexicon::Add(Keys& keys, std::string phrase, ItemLine meaning) {
  const auto [place, added] = keys.try_emplace(KeyOf(phrase));
  if (added) place->second = &entries_.emplace_back(Entry{std::move(phrase), std::move(meaning)});
}

void Lexicon::AddTypes() {
  for (size_t i = 1; i < ruleset_.objects.size(); ++i) {
    const auto id = static_cast<ObjectId>(i);
    const ObjectType& type = ruleset_[id];
    Add(nouns_, std::string(type.name), OfType(id));
    if (type.Is(Tag::kHasSpecies)) {
      with_species_.emplace_back(KeyOf(type.name), id);
      with_species_.emplace_back(KeyOf(PluralName(type.name)), id);
    }
    if (ruleset_.bodies.scales_can_be_melded && !ScalesColor(type).empty())
      scales_.emplace_back(KeyOf(ScalesColor(type)) + "scaled", id);
  }
  for (size_t i = 1; i < ruleset_.artifacts.size(); ++i) {
    std::string_view name = ruleset_.artifacts[i].name;
    ItemLine meaning = OfType(ruleset_.artifacts[i].base);
    meaning.artifact = static_cast<ArtifactId>(i);
    Take(name, "The ");
    Add(nouns_, std::string(name), std::move(meaning));
  }
}

void Lexicon::AddLook(ItemLine look, std::string_view shuffle_group, Material material) {
  const ObjectClass object_class = look.object_class.value_or(ObjectClass::kTool);
  look.candidates = TypesWhere(ruleset_, [&](const ObjectType& type) {
    return type.Is(object_class) && type.appearance == look.appearance;
  });
  // Shuffling types that all look the same tells nothing.
  look.look_is_shuffled = !shuffle_group.empty() && look.candidates.size() <= 1;
  if (look.look_is_shuffled) {
    look.candidates = TypesWhere(
        ruleset_, [&](const ObjectType& type) { return type.shuffle_group == shuffle_group; });
    if (ruleset_.shuffled_materials[Index(object_class)] != Materials())
      look.look_material = material;
  }
  std::vector<ItemLine>& same = looks_[KeyOf(look.appearance)];
  if (std::ranges::count(same, look.object_class, &ItemLine::object_class) > 0) return;
  same.push_back(look);
  Add(nouns_, LookPhrase(ruleset_, look), look);
  if (object_class == ObjectClass::kSpellbook) Add(nouns_, look.appearance + " book", look);
  if (object_class == ObjectClass::kScroll) Add(nouns_, look.appearance + " scroll", look);
  if (object_class == ObjectClass::kScroll && look.look_is_shuffled) any_label_ = look;
}

void Lexicon::AddLooks() {
  for (const ObjectType& type : ruleset_.objects) {
    if (type.appearance.empty()) continue;
    AddLook({.object_class = type.object_class, .appearance = std::string(type.appearance)},
            type.shuffle_group, type.material);
  }
  for (const auto& [object_class, appearance, material] : vocabulary_.spare_looks) {
    AddLook({.object_class = object_class, .appearance = std::string(appearance)},
            kObjectClassNames[Index(object_class)], material);
  }
}

void Lexicon::AddOtherNames() {
  for (const auto& [other, names] : vocabulary_.other_names) {
    for (const std::string_view name : names) {
      if (const auto type = ruleset_.object_names.Find(std::string(name)))
        Add(nouns_, std::string(other), OfType(*type));
    }
  }
  for (size_t i = 1; i < ruleset_.objects.size(); ++i) {
    const ItemLine meaning = OfType(static_cast<ObjectId>(i));
    std::string_view name = ruleset_.objects[i].name;
    if (name.starts_with("glob of ")) {
      for (const std::string size : {"small ", "medium ", "large "})
        Add(nouns_, size + std::string(name), meaning);
    } else if (name == "towel") {
      for (const std::string wetness : {"moist ", "wet "}) Add(nouns_, wetness + "towel", meaning);
    } else if (meaning.object_class == ObjectClass::kGem) {
      const bool is_stone = TakeBack(name, " stone");
      Add(nouns_, std::string(name) + (is_stone ? "" : " stone"), meaning);
    } else if (Take(name, "spellbook of ")) {
      Add(nouns_, "book of " + std::string(name), meaning);
    }
  }
  for (const auto& [name, buc] :
       {std::pair("holy water", Buc::kBlessed), std::pair("unholy water", Buc::kCursed)}) {
    ItemLine water = OfType(ruleset_.known_objects.potion_of_water);
    water.buc = buc;
    Add(nouns_, name, water);
    Add(nouns_, std::string("potion of ") + name, water);
  }
  ItemLine spinach = OfType(ruleset_.known_objects.tin);
  spinach.spinach = true;
  Add(nouns_, "tin of spinach", spinach);
}

void Lexicon::AddKinds() {
  const auto add = [&](std::string_view word, ObjectClass object_class, auto test) {
    ItemLine kind{.object_class = object_class};
    kind.candidates = TypesWhere(
        ruleset_, [&](const ObjectType& type) { return type.Is(object_class) && test(type); });
    Add(kinds_, std::string(word), std::move(kind));
  };
  const auto is_stone = [](const ObjectType& type) { return type.material == Material::kMineral; };
  const auto any = [](const ObjectType&) { return true; };
  add("stone", ObjectClass::kGem, is_stone);
  add("gem", ObjectClass::kGem, [&](const ObjectType& type) { return !is_stone(type); });
  add("book", ObjectClass::kSpellbook, any);
  for (size_t i = 0; i < kObjectClassNames.size(); ++i)
    add(kObjectClassNames[i], static_cast<ObjectClass>(i), any);

  using enum Slot;
  static constexpr std::pair<std::string_view, Slot> kArmor[] = {
      {"suit", kSuit},           {"mail", kSuit},   {"cloak", kCloak},      {"shirt", kShirt},
      {"helmet", kHelmet},       {"helm", kHelmet}, {"hat", kHelmet},       {"gloves", kGloves},
      {"boots", kBoots},         {"shoes", kBoots}, {"gauntlets", kGloves}, {"shield", kShield},
      {"smooth shield", kShield}};
  for (const auto& armor : kArmor) {
    add(armor.first, ObjectClass::kArmor,
        [&](const ObjectType& type) { return type.slot == armor.second; });
  }
  add("robe", ObjectClass::kArmor,
      [](const ObjectType& type) { return type.name.starts_with("robe"); });
}

// Games and people disagree on which word takes the plural and how, so any may.
void Lexicon::AddPlurals(Keys& keys) {
  std::vector<const Entry*> singulars;
  for (const auto& [key, entry] : keys) singulars.push_back(entry);
  std::ranges::sort(singulars, {}, &Entry::phrase);
  for (const Entry* entry : singulars) {
    const std::string& phrase = entry->phrase;
    for (size_t start = 0; start < phrase.size();) {
      const size_t end = std::min(phrase.find(' ', start), phrase.size());
      const std::string word = phrase.substr(start, end - start);
      for (const std::string& plural : {PluralWord(word), word + "s", word + "es"})
        keys.try_emplace(KeyOf(std::string(phrase).replace(start, word.size(), plural)), entry);
      start = end + 1;
    }
  }
}

std::optional<ItemLine> Lexicon::Noun(std::string_view key) const {
  if (const Entry* entry = Lookup(nouns_, key)) return entry->meaning;
  if (std::optional<ItemLine> scroll = LabeledScroll(key)) return scroll;
  return NounWithSpecies(key);
}

std::optional<ItemLine> Lexicon::Kind(std::string_view key) const {
  const Entry* entry = Lookup(kinds_, key);
  return entry != nullptr ? std::optional(entry->meaning) : std::nullopt;
}

std::optional<ItemLine> Lexicon::Completion(std::string_view key) const {
  const Entry* only = nullptr;
  for (const auto& [known, entry] : nouns_) {
    if (!known.starts_with(key)) continue;
    if (only != nullptr && only->meaning != entry->meaning) return std::nullopt;
    only = entry;
  }
  return only != nullptr ? std::optional(only->meaning) : std::nullopt;
}

std::vector<ItemLine> Lexicon::Looks(std::string_view key) const { return Lookup(looks_, key); }

SpeciesId Lexicon::Species(std::string_view key) const {
  for (const std::string_view article : {"", "a", "an", "the"}) {
    if (!key.starts_with(article)) continue;
    const SpeciesId species = Lookup(species_, key.substr(article.size()));
    if (species != SpeciesId::kNone) return species;
  }
  return SpeciesId::kNone;
}

// A spare label. The appearance is left as its key, for the caller to spell.
std::optional<ItemLine> Lexicon::LabeledScroll(std::string_view key) const {
  if (!(Take(key, "scrolllabeled") || Take(key, "scrollslabeled")) || key.empty() ||
      !std::ranges::all_of(key, absl::ascii_isgraph))
    return std::nullopt;
  ItemLine scroll = any_label_;
  scroll.appearance = key;
  return scroll;
}

std::optional<ItemLine> Lexicon::NounWithSpecies(std::string_view key) const {
  const auto with = [&](ObjectId type, std::string_view name) -> std::optional<ItemLine> {
    ItemLine line = OfType(type);
    line.species = Species(name);
    return line.species != SpeciesId::kNone ? std::optional(line) : std::nullopt;
  };
  for (const auto& [noun, type] : with_species_) {
    std::string_view rest = key;
    if (TakeBack(rest, noun)) {
      if (std::optional<ItemLine> line = with(type, rest)) return line;
    }
    rest = key;
    if (!Take(rest, noun) || !Take(rest, "of")) continue;
    if (type == ruleset_.known_objects.tin) {
      for (const std::string_view recipe : kRecipes) Take(rest, recipe);
      TakeBack(rest, "meat");
    }
    if (std::optional<ItemLine> line = with(type, rest)) return line;
  }
  const Entry* blood = Lookup(nouns_, "potionofblood");
  if (blood != nullptr && (Take(key, "potionof") || Take(key, "potionsof")) &&
      TakeBack(key, "blood"))
    return with(blood->meaning.type, key);
  return std::nullopt;
}

std::string Lexicon::Suggest(std::string_view phrase) const {
  for (const auto& [noun, type] : with_species_) {
    std::string_view rest = phrase;
    if (!TakeBack(rest, " " + noun) && !Take(rest, noun + " of ")) continue;
    for (const std::string_view article : {"a ", "an ", "the "}) Take(rest, article);
    TakeBack(rest, " meat");
    return DidYouMean(rest, ruleset_.species_names.names());
  }
  std::vector<std::string_view> phrases;
  phrases.reserve(entries_.size());
  for (const Entry& entry : entries_) phrases.push_back(entry.phrase);
  return DidYouMean(phrase, phrases);
}

}  // namespace polyrules
